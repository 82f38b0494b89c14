format: simgen.task/1
instruction: there is a chair. move the can, the apple and the mug from the sideboard to the cart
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
    - {id: can, category: can, size: [0.056, 0.056, 0.084]}
    - {id: apple, category: apple, size: [0.06, 0.06, 0.056]}
    - {id: mug, category: mug, size: [0.078, 0.078, 0.085]}
    - id: cart
      category: cart
      size: [0.45, 0.65, 0.8]
      region:
        x: [-1.2, -0.4]
        y: [-1.8, -1.7]
        yaw: [1.3708, 1.7708]
        z: -0.75
  relations:
    - {predicate: 'on', args: [can, sideboard]}
    - {predicate: 'on', args: [apple, sideboard]}
    - {predicate: 'on', args: [mug, sideboard]}
goal:
  - {predicate: 'on', args: [can, cart]}
  - {predicate: 'on', args: [apple, cart]}
  - {predicate: 'on', args: [mug, cart]}
paraphrases:
  - There is a chair. Lift the can, the apple and the mug from the sideboard and place them to the cart.
  - There is a chair. Take the can, the apple and the mug from the sideboard and put them to the cart.
plan:
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, cart]}
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, cart]}
  - {skill: pick, args: [mug]}
  - {skill: place, args: [mug, cart]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: 27198208c033c7ce
  chosen:
    - chair.size
    - chair.region
    - sideboard.size
    - sideboard.region
    - can.size
    - can.region
    - apple.size
    - apple.region
    - mug.size
    - mug.region
    - cart.size
    - cart.region
    - clearance
    - base
    - detours
