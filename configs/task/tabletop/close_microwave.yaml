format: simgen.task/1
instruction: close the microwave
scene:
  objects:
    - id: microwave
      category: microwave
      size: [0.3, 0.42, 0.3]
      region:
        x: [0.593, 0.813]
        y: [0.41, 0.631]
        yaw: [-2.55, -1.95]
  relations:
    - {predicate: open, args: [microwave]}
goal:
  - {predicate: closed, args: [microwave]}
paraphrases:
  - I need you to shut the microwave
  - I need you to make sure the microwave is closed
  - shut the microwave
  - make sure the microwave is closed
  - please close the microwave
plan:
  - {skill: close_door, args: [microwave.door]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: d4d88cc25d4036f2
  chosen: [microwave.size, microwave.region, clearance, detours]
