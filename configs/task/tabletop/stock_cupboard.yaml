format: simgen.task/1
instruction: put the jar and the cup in the cupboard and close it
scene:
  objects:
    - id: jar
      category: jar
      size: [0.0748, 0.0748, 0.095]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: cup
      category: cup
      size: [0.0704, 0.0704, 0.082]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: cupboard
      category: cupboard
      size: [0.3136, 0.4256, 0.392]
      region:
        x: [0.593, 0.813]
        y: [0.41, 0.631]
        yaw: [-2.55, -1.95]
goal:
  - {predicate: inside, args: [jar, cupboard]}
  - {predicate: inside, args: [cup, cupboard]}
  - {predicate: closed, args: [cupboard]}
paraphrases:
  - move the jar and the cup into the cupboard and make sure it is closed
  - set the jar and the cup in the cupboard and shut it
  - please put the jar and the cup in the cupboard and make sure it is closed
  - place the jar and the cup inside the cupboard and shut it
  - put the jar and the cup in the cupboard and shut it
  - please put the jar and the cup in the cupboard and shut it
  - place the jar and the cup in the cupboard and close it
  - set the jar and the cup in the cupboard and make sure it is closed
  - I need you to set the jar and the cup in the cupboard and close it
  - set the jar and the cup inside the cupboard and close it, please
  - place the jar and the cup inside the cupboard and make sure it is closed
  - set the jar and the cup in the cupboard and close it
  - place the jar and the cup inside the cupboard and make sure it is closed, please
  - I need you to place the jar and the cup in the cupboard and shut it
  - put the jar and the cup in the cupboard and make sure it is closed
plan:
  - {skill: open_door, args: [cupboard.door]}
  - {skill: pick, args: [jar]}
  - {skill: place, args: [jar, cupboard.interior]}
  - {skill: pick, args: [cup]}
  - {skill: place, args: [cup, cupboard.interior]}
  - {skill: close_door, args: [cupboard.door]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 3
  seed: 0
  fingerprint: 12fc4e964363492f
  chosen:
    - jar.size
    - jar.region
    - cup.size
    - cup.region
    - cupboard.size
    - cupboard.region
    - clearance
    - detours
