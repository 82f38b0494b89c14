format: simgen.lessons/1
