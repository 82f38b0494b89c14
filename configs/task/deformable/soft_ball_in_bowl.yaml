format: simgen.task/1
instruction: put the soft ball in the bowl
scene:
  objects:
    - id: soft_ball
      category: soft_ball
      size: [0.056, 0.056, 0.056]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: inside, args: [soft_ball, bowl]}
paraphrases:
  - please move the soft ball into the bowl
  - set the soft ball in the bowl
  - could you pick up the soft ball and put it in the bowl?
  - put the soft ball inside the bowl
  - please grab the soft ball and place it in the bowl
  - could you pick the soft ball up and place it in the bowl?
  - set the soft ball inside the bowl, please
  - I need you to place the soft ball in the bowl
  - take the soft ball and set it inside the bowl
  - set the soft ball in the bowl, please
  - take the soft ball and set it in the bowl
  - please grab the soft ball and place it inside the bowl
  - pick the soft ball up and place it inside the bowl
  - I need you to take the soft ball and set it inside the bowl
  - could you pick the soft ball up and place it inside the bowl?
plan:
  - {skill: pick, args: [soft_ball]}
  - {skill: place, args: [soft_ball, bowl]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: cb2a7592528e8620
  chosen: [soft_ball.size, soft_ball.region, bowl.size, bowl.region, clearance, detours]
