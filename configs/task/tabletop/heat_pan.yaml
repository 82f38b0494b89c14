format: simgen.task/1
instruction: turn on the stove and put the frying pan on it
scene:
  objects:
    - id: stove
      category: stove
      size: [0.35, 0.26, 0.04]
      region:
        x: [0.516, 0.736]
        y: [0.106, 0.365]
        yaw: [2.8715, 3.7715]
    - id: pan
      category: pan
      size: [0.18, 0.18, 0.036]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
goal:
  - {predicate: turned_on, args: [stove]}
  - {predicate: 'on', args: [pan, stove]}
paraphrases:
  - please switch on the stove and put the frying pan on it
  - switch on the stove and place the skillet on it
  - turn on the stove and move the frying pan onto it
  - I need you to switch on the stove and move the frying pan onto it
  - turn on the stove and put the skillet on it
  - could you turn the stove on and set the frying pan on it?
  - could you switch on the stove and set the frying pan on it?
  - turn on the stove and set the skillet on it
  - please switch the stove on and place the skillet on it
  - could you activate the stove and put the skillet on it?
  - I need you to turn on the stove and set the frying pan on it
  - activate the stove and move the skillet onto it
  - turn on the stove and set the skillet on it, please
  - switch on the stove and set the skillet on it, please
  - switch the stove on and put the frying pan on it
plan:
  - {skill: pick, args: [pan]}
  - {skill: place, args: [pan, stove]}
  - {skill: turn, args: [stove.knob]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 2327919ac4e8cb13
  chosen: [stove.size, stove.region, pan.size, pan.region, clearance, detours]
