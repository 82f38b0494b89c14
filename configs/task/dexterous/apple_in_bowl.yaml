format: simgen.task/1
instruction: put the apple in the bowl
robot: dexterous
scene:
  objects:
    - id: apple
      category: apple
      size: [0.06, 0.06, 0.056]
      region:
        x: [0.324, 0.612]
        y: [-0.259, 0.259]
    - id: bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.324, 0.612]
        y: [-0.259, 0.259]
goal:
  - {predicate: inside, args: [apple, bowl]}
paraphrases:
  - please move the apple into the bowl
  - set the apple in the bowl
  - could you pick up the apple and put it in the bowl?
  - put the apple inside the bowl
  - please grab the apple and place it in the bowl
  - could you pick the apple up and place it in the bowl?
  - set the apple inside the bowl, please
  - I need you to place the apple in the bowl
  - take the apple and set it inside the bowl
  - set the apple in the bowl, please
  - take the apple and set it in the bowl
  - please grab the apple and place it inside the bowl
  - pick the apple up and place it inside the bowl
  - I need you to take the apple and set it inside the bowl
  - could you pick the apple up and place it inside the bowl?
plan:
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, bowl]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: f5a37050b30ef69b
  chosen: [apple.size, apple.region, bowl.size, bowl.region, clearance, detours]
