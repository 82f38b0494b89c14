format: simgen.task/1
instruction: move the can from the sideboard to the table
robot: mobile
scene:
  objects:
    - id: sideboard
      category: sideboard
      size: [0.45, 1.0, 0.82]
      region:
        x: [-1.2, -0.4]
        y: [1.7, 1.8]
        yaw: [-1.7708, -1.3708]
        z: -0.75
    - {id: can, category: can, size: [0.056, 0.056, 0.084]}
  relations:
    - {predicate: 'on', args: [can, sideboard]}
goal:
  - {predicate: 'on', args: [can, table]}
paraphrases:
  - could you lift the can from the sideboard and place it to the table?
  - lift the can from the sideboard and place it to the table
  - take the can from the sideboard and put it to the table
  - I need you to take the can from the sideboard and put it to the table
  - move the can from the sideboard to the table, please
plan:
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, table]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 96760af18fe5a6a0
  chosen:
    - sideboard.size
    - sideboard.region
    - can.size
    - can.region
    - clearance
    - base
    - detours
