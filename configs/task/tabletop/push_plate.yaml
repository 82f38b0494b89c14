format: simgen.task/1
instruction: push the plate to the front of the stove
scene:
  objects:
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: stove
      category: stove
      size: [0.35, 0.26, 0.04]
      region:
        x: [0.653, 0.873]
        y: [0.106, 0.365]
        yaw: [2.8413, 3.7413]
goal:
  - {predicate: in_front_of, args: [plate, stove]}
keep:
  - {predicate: grounded, args: [plate]}
  - {predicate: ungrasped, args: [plate]}
paraphrases:
  - nudge the plate in front of the stove
  - please nudge the plate in front of the stove
  - please push the plate in front of the stove
  - I need you to shove the plate in front of the stove
  - push the plate in front of the stove
  - shove the plate in front of the stove
plan:
  - {skill: push, args: [plate, stove]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 9ee3011b3921351b
  chosen: [plate.size, plate.region, stove.size, stove.region, clearance, detours]
