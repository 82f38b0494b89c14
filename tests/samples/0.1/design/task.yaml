format: simgen.task/1
instruction: put the can in the mug
scene:
  objects:
    - id: can
      category: can
      size: [0.0475, 0.0475, 0.084]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: mug
      category: mug
      size: [0.11, 0.11, 0.085]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: inside, args: [can, mug]}
paraphrases:
  - please move the can into the mug
  - set the can in the mug
  - could you pick up the can and put it in the mug?
  - put the can inside the mug
  - please grab the can and place it in the mug
  - could you pick the can up and place it in the mug?
  - set the can inside the mug, please
  - I need you to place the can in the mug
  - take the can and set it inside the mug
  - set the can in the mug, please
  - take the can and set it in the mug
  - please grab the can and place it inside the mug
  - pick the can up and place it inside the mug
  - I need you to take the can and set it inside the mug
  - could you pick the can up and place it inside the mug?
plan:
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, mug]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 2
  seed: 0
  fingerprint: 8f3e82c9287958c2
  chosen: [can.size, can.region, mug.size, mug.region, clearance, detours]
