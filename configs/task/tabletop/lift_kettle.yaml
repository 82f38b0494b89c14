format: simgen.task/1
instruction: lift the kettle
scene:
  objects:
    - id: kettle
      category: kettle
      size: [0.13, 0.13, 0.15]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: lifted, args: [kettle]}
paraphrases:
  - I need you to pick up the kettle
  - pick up the kettle
  - I need you to lift the kettle up
  - raise the kettle
  - I need you to pick the kettle up
  - pick the kettle up
  - raise the kettle, please
  - please lift the kettle
  - lift the kettle up
plan:
  - {skill: pick, args: [kettle]}
  - {skill: lift, args: [kettle]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 6bf8539febad19f4
  chosen: [kettle.size, kettle.region, clearance, detours]
