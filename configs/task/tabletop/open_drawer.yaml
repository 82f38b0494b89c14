format: simgen.task/1
instruction: open the middle drawer of the cabinet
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
  - {predicate: open, args: [cabinet.middle_drawer]}
paraphrases:
  - I need you to make sure the middle drawer of the cabinet is open
  - open the middle drawer of the cabinet up
  - I need you to pull out the middle drawer of the cabinet
  - pull the middle drawer of the cabinet open
  - I need you to pull the middle drawer of the cabinet open
  - make sure the middle drawer of the cabinet is open
  - slide the middle drawer of the cabinet open
  - please open the middle drawer of the cabinet
  - please open the middle drawer of the cabinet up
  - pull out the middle drawer of the cabinet
  - please slide the middle drawer of the cabinet open
  - pull the middle drawer open
  - slide the middle drawer open
  - pull out the middle drawer
  - I need you to open the middle drawer up
plan:
  - {skill: open_drawer, args: [cabinet.middle_drawer]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: f7041220420b4297
  chosen: [cabinet.size, cabinet.region, clearance, detours]
