format: simgen.task/1
instruction: put the bread in the toaster, then turn it on
scene:
  objects:
    - id: bread
      category: bread
      size: [0.09, 0.062, 0.015]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: toaster
      category: toaster
      size: [0.12, 0.2, 0.13]
      region:
        x: [0.441, 0.661]
        y: [0.106, 0.365]
        yaw: [2.8935, 3.7935]
goal:
  - {predicate: inside, args: [bread, toaster]}
  - {predicate: turned_on, args: [toaster]}
order:
  - {predicate: inside, args: [bread, toaster]}
  - {predicate: turned_on, args: [toaster]}
paraphrases:
  - Move the bread into the toaster. Then activate it.
  - Put the bread inside the toaster. Next, activate it.
  - Pick the bread up and place it inside the toaster. Next, turn it on.
  - Grab the bread and place it inside the toaster. After that, activate it.
  - place the bread in the toaster, then turn it on
  - could you put the bread inside the toaster, then turn it on?
  - please take the bread and set it in the toaster and then turn it on
  - Set the bread in the toaster. After that, turn it on.
  - put the bread in the toaster, then switch it on
  - Pick the bread up and place it in the toaster. Then activate it.
  - Place the bread in the toaster. Next, switch it on.
  - pick up the bread and put it in the toaster, then turn it on
  - Set the bread in the toaster. Next, turn it on.
  - Grab the bread and place it in the toaster. After that, turn it on.
  - please put the bread in the toaster and then switch it on
plan:
  - {skill: pick, args: [bread]}
  - {skill: insert, args: [bread, toaster]}
  - {skill: press, args: [toaster.lever]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: ba272cb74701c85c
  chosen: [bread.size, bread.region, toaster.size, toaster.region, clearance, detours]
