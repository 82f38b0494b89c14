format: simgen.task/1
instruction: lift the bowl
scene:
  objects:
    - id: bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: lifted, args: [bowl]}
plan:
  - {skill: pick, args: [bowl]}
  - {skill: lift, args: [bowl]}
