format: simgen.task/1
instruction: insert the peg into the peg block
scene:
  objects:
    - id: peg
      category: peg
      size: [0.024, 0.024, 0.1]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
      fits: peg_block
    - id: peg_block
      category: peg_block
      size: [0.1, 0.1, 0.045]
      region:
        x: [0.441, 0.661]
        y: [0.106, 0.365]
        yaw: [2.8935, 3.7935]
goal:
  - {predicate: inside, args: [peg, peg_block]}
paraphrases:
  - please move the peg into the peg block
  - set the peg in the peg block
  - put the peg in the peg block
  - could you pick up the peg and put it in the peg block?
  - put the peg inside the peg block
  - please grab the peg and place it in the peg block
  - could you pick the peg up and place it in the peg block?
  - set the peg inside the peg block, please
  - I need you to place the peg in the peg block
  - take the peg and set it inside the peg block
  - set the peg in the peg block, please
  - take the peg and set it in the peg block
  - please grab the peg and place it inside the peg block
  - pick the peg up and place it inside the peg block
  - I need you to take the peg and set it inside the peg block
plan:
  - {skill: pick, args: [peg]}
  - {skill: insert, args: [peg, peg_block]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: ccb895cadfbc88e4
  chosen: [peg.size, peg.region, peg_block.size, peg_block.region, clearance, detours]
