format: simgen.task/1
instruction: pour the milk from the glass into the mug
scene:
  objects:
    - id: glass
      category: glass
      size: [0.06, 0.06, 0.105]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
      liquid: milk
    - id: mug
      category: mug
      size: [0.078, 0.078, 0.085]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: poured, args: [glass, mug]}
paraphrases:
  - please decant the milk from the glass into the mug
  - decant the milk from the glass into the mug
  - please pour out the milk from the glass into the mug
  - pour the milk from the glass into the mug, please
  - pour out the milk from the glass into the mug
plan:
  - {skill: pick_to_pour, args: [glass]}
  - {skill: pour, args: [glass, mug]}
  - {skill: carry, args: [glass, table]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: c3fe707f9ac9dbc3
  chosen: [glass.size, glass.region, mug.size, mug.region, clearance, detours]
