format: simgen.task/1
instruction: reach for the apple
scene:
  objects:
    - id: apple
      category: apple
      size: [0.06, 0.06, 0.056]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: reached, args: [apple]}
paraphrases:
  - I need you to reach for the apple
  - I need you to approach the apple
  - move the gripper to the apple
  - I need you to move the gripper to the apple
  - reach the apple
  - please reach the apple
  - approach the apple
plan:
  - {skill: reach, args: [apple]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: f959d58f72f3e71a
  chosen: [apple.size, apple.region, clearance, detours]
