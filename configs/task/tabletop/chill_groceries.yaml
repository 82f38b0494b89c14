format: simgen.task/1
instruction: put the milk and the butter in the fridge and close it
scene:
  objects:
    - id: milk
      category: carton
      color: white
      size: [0.054, 0.054, 0.135]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: butter
      category: packet
      color: yellow
      size: [0.085, 0.048, 0.028]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: fridge
      category: fridge
      size: [0.3, 0.38, 0.46]
      region:
        x: [0.593, 0.813]
        y: [0.41, 0.631]
        yaw: [-2.55, -1.95]
goal:
  - {predicate: inside, args: [milk, fridge]}
  - {predicate: inside, args: [butter, fridge]}
  - {predicate: closed, args: [fridge]}
notes: ['''milk'' is modelled as a carton.', '''butter'' is modelled as a packet.']
paraphrases:
  - move the milk and the butter into the refrigerator and make sure it is closed
  - set the milk and the butter in the refrigerator and shut it
  - please put the milk and the butter in the fridge and make sure it is closed
  - place the milk and the butter inside the refrigerator and shut it
  - put the milk and the butter in the refrigerator and shut it
  - please put the milk and the butter in the refrigerator and shut it
  - place the milk and the butter in the refrigerator and close it
  - set the milk and the butter in the refrigerator and make sure it is closed
  - I need you to set the milk and the butter in the fridge and close it
  - set the milk and the butter inside the fridge and close it, please
  - place the milk and the butter inside the refrigerator and make sure it is closed
  - set the milk and the butter in the fridge and close it
  - put the milk and the butter in the refrigerator and make sure it is closed, please
  - place the milk and the butter inside the refrigerator and make sure it is closed, please
  - I need you to place the milk and the butter in the refrigerator and shut it
plan:
  - {skill: open_door, args: [fridge.door]}
  - {skill: pick, args: [milk]}
  - {skill: place, args: [milk, fridge.interior]}
  - {skill: pick, args: [butter]}
  - {skill: place, args: [butter, fridge.interior]}
  - {skill: close_door, args: [fridge.door]}
evidence:
  trials: 40
  successes: 37
  low: 0.801
  high: 0.974
  rounds: 1
  seed: 0
  fingerprint: ee774aaa79156bff
  chosen:
    - milk.size
    - milk.region
    - butter.size
    - butter.region
    - fridge.size
    - fridge.region
    - clearance
    - detours
