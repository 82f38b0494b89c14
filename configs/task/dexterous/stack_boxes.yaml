format: simgen.task/1
instruction: stack the red box on the blue box
robot: dexterous
scene:
  objects:
    - id: red_box
      category: box
      color: red
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.324, 0.612]
        y: [-0.259, 0.259]
    - id: blue_box
      category: box
      color: blue
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.324, 0.612]
        y: [-0.259, 0.259]
goal:
  - {predicate: 'on', args: [red_box, blue_box]}
paraphrases:
  - please stack the red box up on top of the blue box
  - stack the red box up on the blue box
  - stack the red box on top of the blue box
  - I need you to stack the red box up on the blue box
  - please pile the red box on top of the blue box
  - could you pile the red box on the blue box?
  - stack the red box on the blue box, please
  - pile the red box on the blue box
  - pile the red box on top of the blue box
  - stack the red box up on top of the blue box
  - I need you to stack the red box on top of the blue box
  - could you put the red box on the blue box?
  - could you place the red box on the blue box?
  - I need you to move the red box onto the blue box
  - move the red box onto the blue box
plan:
  - {skill: pick, args: [red_box]}
  - {skill: stack, args: [red_box, blue_box]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: eabe849e605f6013
  chosen:
    - red_box.size
    - red_box.region
    - blue_box.size
    - blue_box.region
    - clearance
    - detours
