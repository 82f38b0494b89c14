format: simgen.task/1
instruction: open the top drawer
scene:
  objects:
    - id: cabinet
      category: cabinet
      size: [0.3, 0.34, 0.42]
      region:
        x: [0.365, 0.593]
        y: [0.403, 0.631]
        yaw: [-1.8708, -1.2708]
goal:
  - {predicate: open, args: [cabinet.top_drawer]}
plan:
  - {skill: open_drawer, args: [cabinet.top_drawer]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: a8c21032c99daefb
