format: simgen.task/1
instruction: take the stapler out of the top drawer, put it in the middle drawer and close it
scene:
  objects:
    - id: cabinet
      category: cabinet
      size: [0.372, 0.42, 0.27]
      region:
        x: [0.365, 0.593]
        y: [0.403, 0.631]
        yaw: [-1.8708, -1.2708]
    - {id: stapler, category: stapler, size: [0.115, 0.032, 0.044]}
  relations:
    - {predicate: inside, args: [stapler, cabinet.top_drawer]}
goal:
  - {predicate: inside, args: [stapler, cabinet.middle_drawer]}
  - {predicate: closed, args: [cabinet.middle_drawer]}
paraphrases:
  - lift the stapler out of the top drawer and place it in the middle drawer and make sure it is closed
  - lift the stapler out of the upper drawer and place it inside the middle drawer and shut it
  - please move the stapler out of the top drawer into the middle drawer and make sure it is closed
  - move the stapler out of the top drawer into the middle drawer and shut it
  - lift the stapler out of the upper drawer and place it in the middle drawer and shut it
  - please lift the stapler out of the top drawer and place it in the middle drawer and shut it
  - move the stapler out of the upper drawer into the middle drawer and close it
  - move the stapler out of the upper drawer into the middle drawer and make sure it is closed
  - I need you to take the stapler out of the top drawer and put it inside the middle drawer and close it
  - lift the stapler out of the top drawer and place it in the middle drawer and close it, please
  - lift the stapler out of the upper drawer and place it inside the middle drawer and make sure it is closed
  - take the stapler out of the upper drawer and put it in the middle drawer and close it
  - lift the stapler out of the top drawer and place it in the middle drawer and make sure it is closed, please
  - I need you to lift the stapler out of the upper drawer and place it in the middle drawer and shut it
  - take the stapler out of the top drawer and put it in the middle drawer and make sure it is closed
plan:
  - {skill: open_drawer, args: [cabinet.top_drawer]}
  - {skill: pick, args: [stapler]}
  - {skill: place, args: [stapler, table]}
  - {skill: close_drawer, args: [cabinet.top_drawer]}
  - {skill: open_drawer, args: [cabinet.middle_drawer]}
  - {skill: pick, args: [stapler]}
  - {skill: place, args: [stapler, cabinet.middle_drawer]}
  - {skill: close_drawer, args: [cabinet.middle_drawer]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 2
  seed: 0
  fingerprint: 0add0db7bf5962f7
  chosen:
    - cabinet.size
    - cabinet.region
    - stapler.size
    - stapler.region
    - clearance
    - detours
