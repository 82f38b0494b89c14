format: simgen.task/1
instruction: put the can in the basket
robot: humanoid
scene:
  objects:
    - id: can
      category: can
      size: [0.0476, 0.0476, 0.0714]
      region:
        x: [0.107, 0.388]
        y: [-0.275, 0.275]
    - id: basket
      category: basket
      size: [0.2295, 0.17, 0.068]
      region:
        x: [0.107, 0.388]
        y: [-0.275, 0.275]
goal:
  - {predicate: inside, args: [can, basket]}
paraphrases:
  - please move the can into the basket
  - set the can in the basket
  - could you pick up the can and put it in the basket?
  - put the can inside the basket
  - please grab the can and place it in the basket
  - could you pick the can up and place it in the basket?
  - set the can inside the basket, please
  - I need you to place the can in the basket
  - take the can and set it inside the basket
  - set the can in the basket, please
  - take the can and set it in the basket
  - please grab the can and place it inside the basket
  - pick the can up and place it inside the basket
  - I need you to take the can and set it inside the basket
  - could you pick the can up and place it inside the basket?
plan:
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, basket]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 66b59c4446cc7cf1
  chosen: [can.size, can.region, basket.size, basket.region, clearance, detours]
