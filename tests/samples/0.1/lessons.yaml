format: simgen.lessons/1
lessons:
  - robot: panda
    step: inside(can, mug)
    because: it does not fit (can and mug)
    changes:
      - {argument: 0, size: [0.0475, 0.0475, 0.084]}
      - {argument: 1, size: [0.11, 0.11, 0.085]}
