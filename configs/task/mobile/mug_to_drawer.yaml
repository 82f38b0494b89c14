format: simgen.task/1
instruction: take the mug from the cart, put it in the drawer and close it
robot: mobile
scene:
  objects:
    - id: cart
      category: cart
      size: [0.45, 0.65, 0.8]
      region:
        x: [-1.2, -0.4]
        y: [1.7, 1.8]
        yaw: [-1.7708, -1.3708]
        z: -0.75
    - {id: mug, category: mug, size: [0.078, 0.078, 0.0564]}
    - id: cabinet
      category: cabinet
      size: [0.336, 0.3808, 0.3192]
      region:
        x: [0.413, 0.671]
        y: [0.456, 0.714]
        yaw: [-1.8708, -1.2708]
  relations:
    - {predicate: 'on', args: [mug, cart]}
goal:
  - {predicate: inside, args: [mug, cabinet.top_drawer]}
  - {predicate: closed, args: [cabinet.top_drawer]}
paraphrases:
  - lift the mug from the cart and place it in the drawer and make sure it is closed
  - lift the mug from the cart and place it inside the drawer and shut it
  - please move the mug from the cart into the drawer and make sure it is closed
  - move the mug from the cart into the drawer and shut it
  - lift the mug from the cart and place it in the drawer and shut it
  - please lift the mug from the cart and place it in the drawer and shut it
  - move the mug from the cart into the drawer and close it
  - move the mug from the cart into the drawer and make sure it is closed
  - I need you to take the mug from the cart and put it inside the drawer and close it
  - lift the mug from the cart and place it in the drawer and close it, please
  - lift the mug from the cart and place it inside the drawer and make sure it is closed
  - take the mug from the cart and put it in the drawer and close it
  - lift the mug from the cart and place it in the drawer and make sure it is closed, please
  - take the mug from the cart and put it in the drawer and make sure it is closed
  - take the mug from the cart and put it inside the drawer and make sure it is closed
plan:
  - {skill: open_drawer, args: [cabinet.top_drawer]}
  - {skill: pick, args: [mug]}
  - {skill: place, args: [mug, cabinet.top_drawer]}
  - {skill: close_drawer, args: [cabinet.top_drawer]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 3
  seed: 0
  fingerprint: 37099eebb5cb8fee
  chosen:
    - cart.size
    - cart.region
    - mug.size
    - mug.region
    - cabinet.size
    - cabinet.region
    - clearance
    - base
    - detours
