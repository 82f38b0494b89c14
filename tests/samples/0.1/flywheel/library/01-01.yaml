format: simgen.task/1
instruction: lift the red box
scene:
  objects:
    - id: box
      category: box
      color: red
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.517, 0.699]
        y: [-0.152, 0.176]
goal:
  - {predicate: lifted, args: [box]}
paraphrases:
  - I need you to pick up the red box
  - pick up the red box
  - I need you to lift the red box up
  - raise the red box
  - I need you to pick the red box up
  - pick the red box up
  - raise the red box, please
  - please lift the red box
plan:
  - {skill: pick, args: [box]}
  - {skill: lift, args: [box]}
