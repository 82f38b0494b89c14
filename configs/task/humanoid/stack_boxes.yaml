format: simgen.task/1
instruction: stack the red box on the blue box
robot: humanoid
scene:
  objects:
    - id: red_box
      category: box
      color: red
      size: [0.0425, 0.0425, 0.0425]
      region:
        x: [0.18, 0.34]
        y: [-0.144, 0.144]
    - id: blue_box
      category: box
      color: blue
      size: [0.0425, 0.0425, 0.0425]
      region:
        x: [0.18, 0.34]
        y: [-0.144, 0.144]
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
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: f8c6fa7edc051173
  chosen:
    - red_box.size
    - red_box.region
    - blue_box.size
    - blue_box.region
    - clearance
    - detours
