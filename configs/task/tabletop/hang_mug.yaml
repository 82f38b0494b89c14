format: simgen.task/1
instruction: hang the mug on the mug tree
scene:
  objects:
    - id: mug
      category: mug
      size: [0.078, 0.078, 0.085]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: mug_tree
      category: mug_tree
      size: [0.13, 0.12, 0.23]
      region:
        x: [0.441, 0.661]
        y: [0.106, 0.365]
        yaw: [2.8935, 3.7935]
goal:
  - {predicate: 'on', args: [mug, mug_tree]}
paraphrases:
  - please hang the mug on the mug tree
  - could you hang the mug up on the mug tree?
  - hang the mug up on the mug tree
  - could you put the mug on the mug tree?
  - could you place the mug on the mug tree?
  - I need you to move the mug onto the mug tree
  - move the mug onto the mug tree
  - set the mug on the mug tree
  - I need you to pick up the mug and put it on the mug tree
  - set the mug on the mug tree, please
  - pick the mug up and place it on the mug tree, please
  - pick the mug up and place it on the mug tree
  - grab the mug and place it on the mug tree, please
  - grab the mug and place it on the mug tree
  - place the mug on the mug tree
plan:
  - {skill: pick, args: [mug]}
  - {skill: hang, args: [mug, mug_tree]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 2093d969ccbf9fa1
  chosen: [mug.size, mug.region, mug_tree.size, mug_tree.region, clearance, detours]
