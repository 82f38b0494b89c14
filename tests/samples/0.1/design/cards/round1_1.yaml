format: simgen.evidence_card/1
diagnosis: it does not fit (can and mug)
cause: does_not_fit
subject: can
other: mug
step: 10
seed: 923852614647655232
scales: [1.15, 0.85]
edit:
  - resized can from 5.6 x 5.6 x 8.4 to 4.75 x 4.75 x 8.4 cm
  - resized mug from 7.8 x 7.8 x 8.5 to 11 x 11 x 8.5 cm
mended: true
task:
  instruction: put the can in the mug
  scene:
    objects:
      - id: can
        category: can
        size: [0.056, 0.056, 0.084]
        region:
          x: [0.342, 0.646]
          y: [-0.274, 0.274]
      - id: mug
        category: mug
        size: [0.078, 0.078, 0.085]
        region:
          x: [0.342, 0.646]
          y: [-0.274, 0.274]
  goal:
    - {predicate: inside, args: [can, mug]}
  plan:
    - {skill: pick, args: [can]}
    - {skill: place, args: [can, mug]}
