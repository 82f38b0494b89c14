format: simgen.task/1
instruction: put the mug in the top drawer and close it
scene:
  objects:
    - id: mug
      category: mug
      size: [0.078, 0.078, 0.085]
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
goal:
  - {predicate: inside, args: [mug, cabinet.top_drawer]}
  - {predicate: closed, args: [cabinet.top_drawer]}
paraphrases:
  - could you move the mug into the top drawer and shut it?
  - I need you to put the mug inside the top drawer and make sure it is closed
  - pick the mug up and place it inside the top drawer and make sure it is closed
  - I need you to grab the mug and place it inside the upper drawer and shut it
  - place the mug in the top drawer and close it
  - take the mug and set it in the top drawer and shut it
  - I need you to place the mug in the top drawer and make sure it is closed
  - move the mug into the upper drawer and shut it, please
  - I need you to put the mug inside the upper drawer and make sure it is closed
  - please pick the mug up and place it in the upper drawer and close it
  - place the mug inside the top drawer and close it, please
  - pick up the mug and put it in the upper drawer and make sure it is closed
  - take the mug and set it in the top drawer and close it, please
  - set the mug inside the upper drawer and make sure it is closed
  - grab the mug and place it in the upper drawer and close it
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
  rounds: 1
  seed: 0
  fingerprint: 58ebe394903fa604
  chosen: [mug.size, mug.region, cabinet.size, cabinet.region, clearance, detours]
