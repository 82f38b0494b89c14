format: simgen.task/1
instruction: lift the tray with both hands
robot: aloha
scene:
  objects:
    - id: tray
      category: tray
      size: [0.238, 0.17, 0.0272]
      region:
        x: [0.255, 0.551]
        y: [-0.266, 0.266]
goal:
  - {predicate: in_both_hands, args: [tray]}
plan:
  - {skill: lift_together, args: [tray]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 7c4d9a642da9ffe8
  chosen: [tray.size, tray.region, clearance, detours]
