format: simgen.task/1
instruction: lift the ball
robot: dexterous
scene:
  objects:
    - id: ball
      category: ball
      size: [0.056, 0.056, 0.056]
      region:
        x: [0.324, 0.612]
        y: [-0.259, 0.259]
goal:
  - {predicate: lifted, args: [ball]}
paraphrases:
  - I need you to pick up the ball
  - pick up the ball
  - I need you to lift the ball up
  - raise the ball
  - I need you to pick the ball up
  - pick the ball up
  - raise the ball, please
  - please lift the ball
  - lift the ball up
plan:
  - {skill: pick, args: [ball]}
  - {skill: lift, args: [ball]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 0a44b52981102364
  chosen: [ball.size, ball.region, clearance, detours]
