"""Built-in data: the defaults of each command, and the robots and tasks that ship with simgen."""
