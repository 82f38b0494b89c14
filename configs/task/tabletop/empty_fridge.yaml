format: simgen.task/1
instruction: open the fridge, put the can from the fridge on the tray, put the lemon on the plate and close the fridge
scene:
  objects:
    - id: fridge
      category: fridge
      size: [0.3, 0.38, 0.46]
      region:
        x: [0.593, 0.813]
        y: [0.41, 0.631]
        yaw: [-2.55, -1.95]
    - {id: can, category: can, size: [0.056, 0.056, 0.084]}
    - id: tray
      category: tray
      size: [0.28, 0.2, 0.032]
      region:
        x: [0.231, 0.711]
        y: [-0.551, 0.049]
    - id: lemon
      category: lemon
      size: [0.074, 0.048, 0.046]
      region:
        x: [0.231, 0.711]
        y: [-0.551, 0.049]
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.231, 0.711]
        y: [-0.551, 0.049]
  relations:
    - {predicate: inside, args: [can, fridge]}
goal:
  - {predicate: 'on', args: [can, tray]}
  - {predicate: 'on', args: [lemon, plate]}
  - {predicate: closed, args: [fridge]}
order:
  - {predicate: open, args: [fridge]}
  - {predicate: 'on', args: [can, tray]}
  - {predicate: 'on', args: [lemon, plate]}
  - {predicate: closed, args: [fridge]}
paraphrases:
  - open the refrigerator up, take the can from the refrigerator and put it on the tray, put the lemon on the plate and close the refrigerator
  - open the refrigerator up, lift the can from the refrigerator and place it on the tray, put the lemon on top of the plate and shut the refrigerator
  - open the fridge up, move the can from the fridge onto the tray, place the lemon on the plate and close the fridge
  - make sure the refrigerator is open, lift the can from the refrigerator and place it on the tray, move the lemon onto the plate and close the refrigerator
  - could you make sure the refrigerator is open, take the can from the refrigerator and put it on the tray, place the lemon on the plate and close the refrigerator?
  - please make sure the refrigerator is open, take the can from the refrigerator and put it on the tray, put the lemon on top of the plate and close the refrigerator
  - open the refrigerator, move the can from the refrigerator onto the tray, pick the lemon up and place it on the plate and shut the refrigerator, please
  - open the fridge, move the can from the fridge onto the tray, grab the lemon and place it on the plate and make sure the fridge is closed
  - open the fridge, lift the can from the fridge and place it on the tray, move the lemon onto the plate and make sure the fridge is closed
  - make sure the refrigerator is open, lift the can from the refrigerator and place it on the tray, move the lemon onto the plate and shut the refrigerator
  - I need you to open the refrigerator up, move the can from the refrigerator onto the tray, set the lemon on the plate and close the refrigerator
  - I need you to make sure the fridge is open, move the can from the fridge onto the tray, pick the lemon up and place it on top of the plate and close the fridge
  - make sure the fridge is open, take the can from the fridge and put it on the tray, take the lemon and set it on top of the plate and close the fridge
  - make sure the fridge is open, move the can from the fridge onto the tray, pick up the lemon and put it on top of the plate and make sure the fridge is closed
  - I need you to open the fridge, lift the can from the fridge and place it on the tray, set the lemon on top of the plate and make sure the fridge is closed
plan:
  - {skill: open_door, args: [fridge.door]}
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, tray]}
  - {skill: pick, args: [lemon]}
  - {skill: place, args: [lemon, plate]}
  - {skill: close_door, args: [fridge.door]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: bc5445b61fbd80da
  chosen:
    - fridge.size
    - fridge.region
    - can.size
    - can.region
    - tray.size
    - tray.region
    - lemon.size
    - lemon.region
    - plate.size
    - plate.region
    - clearance
    - detours
