format: simgen.task/1
instruction: put the can in the top drawer and the box in the bottom drawer, and close both drawers
scene:
  objects:
    - id: can
      category: can
      size: [0.056, 0.056, 0.084]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: cabinet
      category: cabinet
      size: [0.3, 0.34, 0.42]
      region:
        x: [0.365, 0.593]
        y: [0.403, 0.631]
        yaw: [-1.8708, -1.2708]
    - id: box
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
goal:
  - {predicate: inside, args: [can, cabinet.top_drawer]}
  - {predicate: inside, args: [box, cabinet.bottom_drawer]}
  - {predicate: closed, args: [cabinet.top_drawer]}
  - {predicate: closed, args: [cabinet.bottom_drawer]}
paraphrases:
  - please move the can into the top drawer, take the box and set it inside the lowest drawer and shut both drawers
  - pick the can up and place it inside the top drawer, pick up the box and put it in the lowest drawer and push both drawers shut
  - move the can into the upper drawer, pick the box up and place it inside the bottom drawer and close both drawers
  - could you pick the can up and place it inside the upper drawer, place the box inside the lowest drawer and close both drawers?
  - I need you to move the can into the upper drawer, place the box in the lowest drawer and push both drawers shut
  - please move the can into the upper drawer, grab the box and place it in the lowest drawer and push both drawers shut
  - I need you to pick the can up and place it in the upper drawer, put the box in the lowest drawer and close both drawers
  - I need you to pick the can up and place it in the upper drawer, move the box into the bottom drawer and push both drawers shut
  - take the can and set it inside the top drawer, place the box in the bottom drawer and shut both drawers
  - pick the can up and place it in the upper drawer, take the box and set it in the bottom drawer and close both drawers, please
  - set the can inside the upper drawer, set the box in the bottom drawer and close both drawers
  - please place the can inside the top drawer, move the box into the lowest drawer and push both drawers shut
  - take the can and set it inside the upper drawer, take the box and set it inside the bottom drawer and close both drawers, please
  - I need you to set the can in the top drawer, set the box in the lowest drawer and push both drawers shut
  - pick the can up and place it inside the top drawer, take the box and set it in the lowest drawer and push both drawers shut
plan:
  - {skill: open_drawer, args: [cabinet.top_drawer]}
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, cabinet.top_drawer]}
  - {skill: close_drawer, args: [cabinet.top_drawer]}
  - {skill: open_drawer, args: [cabinet.bottom_drawer]}
  - {skill: pick, args: [box]}
  - {skill: place, args: [box, cabinet.bottom_drawer]}
  - {skill: close_drawer, args: [cabinet.bottom_drawer]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: b6b38c728c1da5af
  chosen:
    - can.size
    - can.region
    - cabinet.size
    - cabinet.region
    - box.size
    - box.region
    - clearance
    - detours
