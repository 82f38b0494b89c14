format: simgen.task/1
instruction: put the apple on the plate
robot: humanoid
scene:
  objects:
    - id: apple
      category: apple
      size: [0.051, 0.051, 0.0476]
      region:
        x: [0.134, 0.386]
        y: [-0.227, 0.227]
    - id: plate
      category: plate
      size: [0.153, 0.153, 0.0213]
      region:
        x: [0.134, 0.386]
        y: [-0.227, 0.227]
goal:
  - {predicate: 'on', args: [apple, plate]}
paraphrases:
  - please move the apple onto the plate
  - set the apple on the plate
  - put the apple on top of the plate
  - could you pick up the apple and put it on the plate?
  - please grab the apple and place it on top of the plate
  - could you pick the apple up and place it on the plate?
  - set the apple on the plate, please
  - I need you to place the apple on the plate
  - take the apple and set it on the plate
  - take the apple and set it on top of the plate
  - please grab the apple and place it on the plate
  - pick the apple up and place it on the plate
  - I need you to take the apple and set it on the plate
  - pick up the apple and put it on top of the plate
  - place the apple on top of the plate
plan:
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, plate]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 4bbb619c3a7c0328
  chosen: [apple.size, apple.region, plate.size, plate.region, clearance, detours]
