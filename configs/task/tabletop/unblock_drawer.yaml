format: simgen.task/1
instruction: move the can out of the way and open the bottom drawer
scene:
  objects:
    - {id: can, category: can, size: [0.056, 0.056, 0.084]}
    - id: cabinet
      category: cabinet
      size: [0.3, 0.34, 0.42]
      region:
        x: [0.365, 0.593]
        y: [0.403, 0.631]
        yaw: [-1.8708, -1.2708]
  relations:
    - {predicate: blocking, args: [can, cabinet.bottom_drawer]}
goal:
  - {predicate: clear_of, args: [can, cabinet.bottom_drawer]}
  - {predicate: open, args: [cabinet.bottom_drawer]}
paraphrases:
  - move the can out of the way and open the lowest drawer up
  - pick up the can and put it out of the way and make sure the lowest drawer is open
  - please grab the can and place it out of the way and pull the bottom drawer open
  - please place the can out of the way and pull out the lowest drawer
  - I need you to pick the can up and place it out of the way and pull the bottom drawer open
  - could you grab the can and place it out of the way and open the bottom drawer up?
  - please move the can out of the way and pull the lowest drawer open
  - please pick the can up and place it out of the way and open the lowest drawer
  - set the can out of the way and make sure the lowest drawer is open, please
  - put the can out of the way and slide the bottom drawer open
  - I need you to put the can out of the way and open the lowest drawer
  - I need you to move the can out of the way and pull the bottom drawer open
  - I need you to pick up the can and put it out of the way and slide the lowest drawer open
  - take the can and set it out of the way and slide the bottom drawer open
  - put the can out of the way and open the bottom drawer up
plan:
  - {skill: pick, args: [can]}
  - {skill: clear, args: [can, cabinet]}
  - {skill: open_drawer, args: [cabinet.bottom_drawer]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 2db951e6f7f57867
  chosen: [can.size, can.region, cabinet.size, cabinet.region, clearance, detours]
