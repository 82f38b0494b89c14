format: simgen.task/1
instruction: lift the lemon
scene:
  objects:
    - id: lemon
      category: lemon
      size: [0.074, 0.048, 0.046]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: lifted, args: [lemon]}
plan:
  - {skill: pick, args: [lemon]}
  - {skill: lift, args: [lemon]}
