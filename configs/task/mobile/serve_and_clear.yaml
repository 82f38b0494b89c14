format: simgen.task/1
instruction: there is a chair. move the apple from the sideboard to the plate, move the cup from the cart to the tray, then put the sponge on the side table and move the bottle from the table to the cart
robot: mobile
scene:
  objects:
    - id: chair
      category: chair
      size: [0.42, 0.42, 0.82]
      region:
        x: [-1.1, -0.7]
        y: [-0.35, 0.35]
        z: -0.75
    - id: sideboard
      category: sideboard
      size: [0.45, 1.0, 0.82]
      region:
        x: [-1.2, -0.4]
        y: [1.7, 1.8]
        yaw: [-1.7708, -1.3708]
        z: -0.75
    - {id: apple, category: apple, size: [0.06, 0.06, 0.056]}
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.343, 0.775]
        y: [-0.389, 0.389]
    - id: cart
      category: cart
      size: [0.45, 0.65, 0.8]
      region:
        x: [-1.2, -0.4]
        y: [-1.8, -1.7]
        yaw: [1.3708, 1.7708]
        z: -0.75
    - {id: cup, category: cup, size: [0.08, 0.08, 0.082]}
    - id: tray
      category: tray
      size: [0.28, 0.2, 0.032]
      region:
        x: [0.343, 0.775]
        y: [-0.389, 0.389]
    - id: sponge
      category: sponge
      size: [0.088, 0.056, 0.03]
      region:
        x: [0.343, 0.775]
        y: [-0.389, 0.389]
    - id: side_table
      category: side_table
      size: [0.5, 0.7, 0.8]
      region:
        x: [-2.6, -2.5]
        y: [-0.5, 0.5]
        yaw: [-0.2, 0.2]
        z: -0.75
    - id: bottle
      category: bottle
      size: [0.056, 0.056, 0.16]
      region:
        x: [0.343, 0.775]
        y: [-0.389, 0.389]
  relations:
    - {predicate: 'on', args: [apple, sideboard]}
    - {predicate: 'on', args: [cup, cart]}
goal:
  - {predicate: 'on', args: [apple, plate]}
  - {predicate: 'on', args: [cup, tray]}
  - {predicate: 'on', args: [sponge, side_table]}
  - {predicate: 'on', args: [bottle, cart]}
order:
  - {predicate: 'on', args: [apple, plate]}
  - {predicate: 'on', args: [cup, tray]}
  - {predicate: 'on', args: [sponge, side_table]}
  - {predicate: 'on', args: [bottle, cart]}
paraphrases:
  - There is a chair. Move the apple from the sideboard to the plate, move the cup from the cart to the tray and then pick up the sponge and put it on the side table and move the bottle from the table to the cart.
  - There is a chair. Lift the apple from the sideboard and place it to the plate, take the cup from the cart and put it to the tray. Then move the sponge onto the side table and move the bottle from the table to the cart.
  - There is a chair. Take the apple from the sideboard and put it to the plate, take the cup from the cart and put it to the tray. Then grab the sponge and place it on the side table and move the bottle from the table to the cart.
  - There is a chair. Take the apple from the sideboard and put it to the plate, move the cup from the cart to the tray. After that, place the sponge on the side table and take the bottle from the table and put it to the cart.
  - There is a chair. Lift the apple from the sideboard and place it to the plate, move the cup from the cart to the tray, then put the sponge on the side table and move the bottle from the table to the cart.
  - There is a chair. Lift the apple from the sideboard and place it to the plate, lift the cup from the cart and place it to the tray. Then move the sponge onto the side table and move the bottle from the table to the cart.
  - There is a chair. Take the apple from the sideboard and put it to the plate, take the cup from the cart and put it to the tray. Next, pick up the sponge and put it on the side table and move the bottle from the table to the cart.
  - There is a chair. Lift the apple from the sideboard and place it to the plate, take the cup from the cart and put it to the tray. After that, put the sponge on the side table and move the bottle from the table to the cart.
  - There is a chair. Take the apple from the sideboard and put it to the plate, lift the cup from the cart and place it to the tray. Then take the sponge and set it on the side table and move the bottle from the table to the cart.
  - There is a chair. Take the apple from the sideboard and put it to the plate, move the cup from the cart to the tray. Next, put the sponge on the side table and take the bottle from the table and put it to the cart.
  - There is a chair. Take the apple from the sideboard and put it to the plate, lift the cup from the cart and place it to the tray. Next, put the sponge on the side table and move the bottle from the table to the cart.
  - There is a chair. Move the apple from the sideboard to the plate, move the cup from the cart to the tray. Next, pick up the sponge and put it on the side table and move the bottle from the table to the cart.
  - There is a chair. Lift the apple from the sideboard and place it to the plate, move the cup from the cart to the tray, then take the sponge and set it on the side table and move the bottle from the table to the cart.
  - There is a chair. Lift the apple from the sideboard and place it to the plate, take the cup from the cart and put it to the tray and then set the sponge on the side table and move the bottle from the table to the cart.
  - There is a chair. Take the apple from the sideboard and put it to the plate, take the cup from the cart and put it to the tray and then set the sponge on the side table and move the bottle from the table to the cart.
plan:
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, plate]}
  - {skill: pick, args: [cup]}
  - {skill: place, args: [cup, tray]}
  - {skill: pick, args: [sponge]}
  - {skill: place, args: [sponge, side_table]}
  - {skill: pick, args: [bottle]}
  - {skill: place, args: [bottle, cart]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: b0caa68433c2830d
  chosen:
    - chair.size
    - chair.region
    - sideboard.size
    - sideboard.region
    - apple.size
    - apple.region
    - plate.size
    - plate.region
    - cart.size
    - cart.region
    - cup.size
    - cup.region
    - tray.size
    - tray.region
    - sponge.size
    - sponge.region
    - side_table.size
    - side_table.region
    - bottle.size
    - bottle.region
    - clearance
    - base
    - detours
