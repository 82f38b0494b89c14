format: simgen.task/1
instruction: turn off the stove
scene:
  objects:
    - id: stove
      category: stove
      size: [0.35, 0.26, 0.04]
      region:
        x: [0.516, 0.736]
        y: [0.106, 0.365]
        yaw: [2.8715, 3.7715]
  relations:
    - {predicate: turned_on, args: [stove]}
goal:
  - {predicate: turned_off, args: [stove]}
paraphrases:
  - I need you to switch off the stove
  - switch off the stove
  - I need you to shut off the stove
  - turn the stove off
  - I need you to switch the stove off
  - switch the stove off
  - turn the stove off, please
  - please turn off the stove
  - shut off the stove
plan:
  - {skill: turn, args: [stove.knob]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: dd171028ab4b45b3
  chosen: [stove.size, stove.region, clearance, detours]
