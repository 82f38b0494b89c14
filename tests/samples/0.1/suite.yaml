format: simgen.suite/1
robot: ur5e
tasks:
  sentence: lift the mug
  file: task.yaml
  built_in: pick_place
