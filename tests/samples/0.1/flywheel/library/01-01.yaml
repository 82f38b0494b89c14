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
    - id: moka_pot
      category: moka_pot
      size: [0.06, 0.06, 0.125]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: coaster
      category: coaster
      size: [0.1, 0.1, 0.014]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: lifted, args: [lemon]}
plan:
  - {skill: pick, args: [lemon]}
  - {skill: lift, args: [lemon]}
