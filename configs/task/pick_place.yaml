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
  fingerprint: b581dffff98e09e4
