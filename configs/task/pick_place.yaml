format: simgen.task/1
instruction: put the can in the basket
scene:
  objects:
    - id: can
      category: can
      size: [0.056, 0.056, 0.084]
      region:
        x: [0.341, 0.647]
        y: [-0.275, 0.275]
    - id: basket
      category: basket
      size: [0.27, 0.2, 0.08]
      region:
        x: [0.341, 0.647]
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
  fingerprint: 2a0d897667507219
  chosen: [can.size, can.region, basket.size, basket.region, clearance, detours]
