format: simgen.task/1
instruction: put the yellow and white mug to the left of the plate
scene:
  objects:
    - id: mug
      category: mug
      color: yellow
      accent: white
      size: [0.078, 0.078, 0.085]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.342, 0.646]
        y: [-0.365, 0.182]
    - id: other_mug
      category: mug
      color: red
      size: [0.078, 0.078, 0.085]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: left_of, args: [mug, plate]}
notes: [other_mug is a look-alike that the instruction rules out.]
paraphrases:
  - please move the yellow and white mug left of the plate
  - set the yellow and white mug to the left of the plate
  - put the yellow and white mug on the left side of the plate
  - I need you to move the yellow and white mug on the left side of the plate
  - could you pick up the yellow and white mug and put it to the left of the plate?
  - put the yellow and white mug left of the plate
  - please grab the yellow and white mug and place it on the left side of the plate
  - could you pick the yellow and white mug up and place it to the left of the plate?
  - set the yellow and white mug left of the plate, please
  - I need you to place the yellow and white mug to the left of the plate
  - take the yellow and white mug and set it left of the plate
  - set the yellow and white mug to the left of the plate, please
  - take the yellow and white mug and set it on the left side of the plate
  - please grab the yellow and white mug and place it left of the plate
  - pick the yellow and white mug up and place it left of the plate
plan:
  - {skill: pick, args: [mug]}
  - {skill: place, args: [mug, plate]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: a1a311dad97b20e4
  chosen:
    - mug.size
    - mug.region
    - plate.size
    - plate.region
    - other_mug.size
    - other_mug.region
    - clearance
    - detours
