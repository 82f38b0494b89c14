format: simgen.task/1
instruction: lay the rope along the line
scene:
  objects:
    - id: rope
      category: rope
      size: [0.34, 0.014, 0.014]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: line
      category: line
      size: [0.03, 0.38, 0.001]
      region:
        x: [0.395, 0.578]
        y: [-0.015, 0.228]
        yaw: [2.2416, 4.0416]
goal:
  - {predicate: along, args: [rope, line]}
paraphrases:
  - place the rope along the line
  - put the rope along the line
  - please put the rope along the line
  - please lay the rope along the line
  - I need you to lay the rope down along the line
  - please place the rope along the line
  - lay the rope down along the line
plan:
  - {skill: lay, args: [rope, line]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 9120cb2edd6d3f61
  chosen: [rope.size, rope.region, line.size, line.region, clearance, detours]
