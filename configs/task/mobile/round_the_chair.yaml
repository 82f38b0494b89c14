format: simgen.task/1
instruction: there is a chair. take the apple from the cart and put it in the bowl on the sideboard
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
    - id: cart
      category: cart
      size: [0.45, 0.65, 0.8]
      region:
        x: [-1.2, -0.4]
        y: [1.7, 1.8]
        yaw: [-1.7708, -1.3708]
        z: -0.75
    - {id: apple, category: apple, size: [0.06, 0.06, 0.056]}
    - {id: bowl, category: bowl, size: [0.14, 0.14, 0.06]}
    - id: sideboard
      category: sideboard
      size: [0.45, 1.0, 0.82]
      region:
        x: [-1.2, -0.4]
        y: [-1.8, -1.7]
        yaw: [1.3708, 1.7708]
        z: -0.75
    - id: other_bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.387, 0.731]
        y: [-0.31, 0.31]
  relations:
    - {predicate: 'on', args: [apple, cart]}
    - {predicate: 'on', args: [bowl, sideboard]}
goal:
  - {predicate: inside, args: [apple, bowl]}
notes:
  - '''in the bowl'' is read as where it goes. ''onto'' or ''into'' would settle it.'
  - other_bowl is a look-alike that the instruction rules out.
paraphrases:
  - There is a chair. Move the apple from the cart into the bowl on the sideboard.
  - There is a chair. Move the apple from the cart into the bowl that is on the sideboard.
  - There is a chair. Lift the apple from the cart and place it inside the bowl on the sideboard.
  - There is a chair. Lift the apple from the cart and place it in the bowl that is on the sideboard.
  - There is a chair. Lift the apple from the cart and place it in the bowl on the sideboard.
  - There is a chair. Take the apple from the cart and put it inside the bowl on the sideboard.
  - There is a chair. Lift the apple from the cart and place it inside the bowl that is on the sideboard.
  - There is a chair. Take the apple from the cart and put it inside the bowl that is on the sideboard.
  - There is a chair. Take the apple from the cart and put it in the bowl that is on the sideboard.
plan:
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, bowl]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 02735311f9c45b9c
  chosen:
    - chair.size
    - chair.region
    - cart.size
    - cart.region
    - apple.size
    - apple.region
    - bowl.size
    - bowl.region
    - sideboard.size
    - sideboard.region
    - other_bowl.size
    - other_bowl.region
    - clearance
    - base
    - detours
