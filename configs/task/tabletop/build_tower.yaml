format: simgen.task/1
instruction: stack the red box on the blue box, the green box on the red box and the yellow box on the green box
scene:
  objects:
    - id: red_box
      category: box
      color: red
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: blue_box
      category: box
      color: blue
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: green_box
      category: box
      color: green
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: yellow_box
      category: box
      color: yellow
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: 'on', args: [red_box, blue_box]}
  - {predicate: 'on', args: [green_box, red_box]}
  - {predicate: 'on', args: [yellow_box, green_box]}
paraphrases:
  - please stack the red box up on top of the blue box, pile the green box on the red box and stack the yellow box up on the green box
  - stack the red box up on the blue box, pile the green box on the red box and pile the yellow box on the green box
  - pile the red box on the blue box, stack the green box on the red box and stack the yellow box up on the green box
  - I need you to pile the red box on top of the blue box, stack the green box up on the red box and stack the yellow box on the green box
  - please stack the red box on the blue box, stack the green box up on the red box and pile the yellow box on the green box
  - I need you to stack the red box on top of the blue box, stack the green box on the red box and pile the yellow box on the green box
  - stack the red box up on the blue box, stack the green box up on the red box and pile the yellow box on the green box
  - stack the red box on the blue box, stack the green box up on top of the red box and pile the yellow box on top of the green box, please
  - pile the red box on the blue box, pile the green box on top of the red box and stack the yellow box up on the green box, please
  - stack the red box up on the blue box, stack the green box up on the red box and stack the yellow box up on top of the green box
  - I need you to stack the red box on top of the blue box, pile the green box on the red box and stack the yellow box on the green box
  - stack the red box up on top of the blue box, stack the green box on the red box and stack the yellow box up on top of the green box
  - stack the red box on the blue box, pile the green box on top of the red box and stack the yellow box up on top of the green box, please
  - pile the red box on the blue box, stack the green box up on top of the red box and stack the yellow box on top of the green box
  - could you pile the red box on top of the blue box, stack the green box on the red box and stack the yellow box on the green box?
plan:
  - {skill: pick, args: [red_box]}
  - {skill: stack, args: [red_box, blue_box]}
  - {skill: pick, args: [green_box]}
  - {skill: stack, args: [green_box, red_box]}
  - {skill: pick, args: [yellow_box]}
  - {skill: stack, args: [yellow_box, green_box]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 1e6dd0493f9f47ee
  chosen:
    - red_box.size
    - red_box.region
    - blue_box.size
    - blue_box.region
    - green_box.size
    - green_box.region
    - yellow_box.size
    - yellow_box.region
    - clearance
    - detours
