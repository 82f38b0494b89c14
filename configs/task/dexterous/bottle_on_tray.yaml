format: simgen.task/1
instruction: put the bottle on the tray
robot: dexterous
scene:
  objects:
    - id: bottle
      category: bottle
      size: [0.056, 0.056, 0.16]
      region:
        x: [0.313, 0.623]
        y: [-0.279, 0.279]
    - id: tray
      category: tray
      size: [0.28, 0.2, 0.032]
      region:
        x: [0.313, 0.623]
        y: [-0.279, 0.279]
goal:
  - {predicate: 'on', args: [bottle, tray]}
paraphrases:
  - please move the bottle onto the tray
  - set the bottle on the tray
  - could you pick up the bottle and put it on the tray?
  - please grab the bottle and place it on the tray
  - could you pick the bottle up and place it on the tray?
  - set the bottle on the tray, please
  - I need you to place the bottle on the tray
  - take the bottle and set it on the tray
  - pick the bottle up and place it on the tray
  - I need you to take the bottle and set it on the tray
  - pick up the bottle and put it on the tray
  - place the bottle on the tray
  - grab the bottle and place it on the tray
  - move the bottle onto the tray
  - could you put the bottle on the tray?
plan:
  - {skill: pick, args: [bottle]}
  - {skill: place, args: [bottle, tray]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: c2a5a1040f401bba
  chosen: [bottle.size, bottle.region, tray.size, tray.region, clearance, detours]
