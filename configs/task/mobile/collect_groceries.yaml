format: simgen.task/1
instruction: put the can on the sideboard, the lemon on the cart and the carton on the side table in the basket
robot: mobile
scene:
  objects:
    - id: can
      category: can
      size: [0.056, 0.056, 0.084]
      region:
        x: [0.385, 0.733]
        y: [-0.312, 0.312]
    - id: sideboard
      category: sideboard
      size: [0.45, 1.0, 0.82]
      region:
        x: [-1.2, -0.4]
        y: [1.7, 1.8]
        yaw: [-1.7708, -1.3708]
        z: -0.75
    - id: lemon
      category: lemon
      size: [0.074, 0.048, 0.046]
      region:
        x: [0.385, 0.733]
        y: [-0.312, 0.312]
    - id: cart
      category: cart
      size: [0.45, 0.65, 0.8]
      region:
        x: [-1.2, -0.4]
        y: [-1.8, -1.7]
        yaw: [1.3708, 1.7708]
        z: -0.75
    - {id: carton, category: carton, size: [0.054, 0.054, 0.135]}
    - id: side_table
      category: side_table
      size: [0.5, 0.7, 0.8]
      region:
        x: [-2.6, -2.5]
        y: [-0.5, 0.5]
        yaw: [-0.2, 0.2]
        z: -0.75
    - id: basket
      category: basket
      size: [0.27, 0.2, 0.08]
      region:
        x: [0.385, 0.733]
        y: [-0.312, 0.312]
    - id: other_carton
      category: carton
      size: [0.054, 0.054, 0.135]
      region:
        x: [0.385, 0.733]
        y: [-0.312, 0.312]
  relations:
    - {predicate: 'on', args: [carton, side_table]}
goal:
  - {predicate: 'on', args: [can, sideboard]}
  - {predicate: 'on', args: [lemon, cart]}
  - {predicate: inside, args: [carton, basket]}
notes:
  - '''in the basket'' is read as where it goes. ''onto'' or ''into'' would settle it.'
  - other_carton is a look-alike that the instruction rules out.
paraphrases:
  - move the can onto the sideboard, take the lemon and set it on the cart and set the carton on the side table in the basket
  - I need you to put the can on the sideboard, put the lemon on the cart and move the carton on the side table into the basket
  - could you put the can on the sideboard, take the lemon and set it on the cart and pick up the carton on the side table and put it in the basket?
  - move the can onto the sideboard, place the lemon on the cart and put the carton that is on the side table inside the basket
  - could you grab the can and place it on the sideboard, grab the lemon and place it on the cart and pick the carton on the side table up and place it in the basket?
  - I need you to set the can on the sideboard, grab the lemon and place it on the cart and place the carton that is on the side table in the basket
  - take the can and set it on the sideboard, place the lemon on the cart and place the carton that is on the side table in the basket, please
  - set the can on the sideboard, move the lemon onto the cart and set the carton on the side table inside the basket, please
  - please take the can and set it on the sideboard, put the lemon on the cart and grab the carton on the side table and place it inside the basket
  - take the can and set it on the sideboard, take the lemon and set it on the cart and pick the carton on the side table up and place it inside the basket
  - could you take the can and set it on the sideboard, pick up the lemon and put it on the cart and pick the carton that is on the side table up and place it inside the basket?
  - could you pick up the can and put it on the sideboard, pick the lemon up and place it on the cart and pick up the carton that is on the side table and put it inside the basket?
  - take the can and set it on the sideboard, pick up the lemon and put it on the cart and place the carton that is on the side table in the basket
  - grab the can and place it on the sideboard, put the lemon on the cart and grab the carton on the side table and place it in the basket
  - grab the can and place it on the sideboard, put the lemon on the cart and pick the carton that is on the side table up and place it in the basket
plan:
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, sideboard]}
  - {skill: pick, args: [lemon]}
  - {skill: place, args: [lemon, cart]}
  - {skill: pick, args: [carton]}
  - {skill: place, args: [carton, basket]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 5e1a9b7ae9808fe9
  chosen:
    - can.size
    - can.region
    - sideboard.size
    - sideboard.region
    - lemon.size
    - lemon.region
    - cart.size
    - cart.region
    - carton.size
    - carton.region
    - side_table.size
    - side_table.region
    - basket.size
    - basket.region
    - other_carton.size
    - other_carton.region
    - clearance
    - base
    - detours
