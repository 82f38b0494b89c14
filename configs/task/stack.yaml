format: simgen.task/1
instruction: stack the red box on the blue box
scene:
  objects:
    - id: red_box
      category: box
      color: red
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: blue_box
      category: box
      color: blue
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: 'on', args: [red_box, blue_box]}
plan:
  - {skill: pick, args: [red_box]}
  - {skill: stack, args: [red_box, blue_box]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 76ffb09ce78d388a
