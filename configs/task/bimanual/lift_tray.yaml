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
paraphrases:
  - lift the tray up with both hands
  - please raise the tray with both hands
  - lift the tray with both arms, please
  - pick the tray up with both hands, please
  - could you lift the tray with both hands?
  - please pick up the tray with both hands
  - pick the tray up with both arms
  - pick the tray up with both hands
  - raise the tray with both arms, please
  - raise the tray with both hands
  - pick up the tray with both arms
  - raise the tray with both arms
  - I need you to lift the tray up with both arms
  - lift the tray up with both arms
  - I need you to lift the tray up with both hands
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
