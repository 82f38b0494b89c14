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
paraphrases:
  - I need you to make sure the top drawer is open
  - open the upper drawer up
  - I need you to pull out the top drawer
  - pull the upper drawer open
  - I need you to pull the top drawer open
  - open the top drawer up
  - make sure the top drawer is open
  - slide the upper drawer open
plan:
  - {skill: open_drawer, args: [cabinet.top_drawer]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: e33aa5fc0a5c0c81
  chosen: [cabinet.size, cabinet.region, clearance, detours]
