format: simgen.task/1
instruction: reach the red box
scene:
  objects:
    - id: box
      category: box
      color: red
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: reached, args: [box]}
plan:
  - {skill: reach, args: [box]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: a5604e451a0281ae
