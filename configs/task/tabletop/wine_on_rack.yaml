format: simgen.task/1
instruction: put the wine bottle on the wine rack
scene:
  objects:
    - id: wine_bottle
      category: wine_bottle
      size: [0.058, 0.058, 0.22]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: wine_rack
      category: wine_rack
      size: [0.32, 0.23, 0.065]
      region:
        x: [0.441, 0.661]
        y: [0.106, 0.365]
        yaw: [2.8935, 3.7935]
goal:
  - {predicate: 'on', args: [wine_bottle, wine_rack]}
paraphrases:
  - please move the wine bottle onto the wine rack
  - set the wine bottle on the wine rack
  - could you pick up the wine bottle and put it on the wine rack?
  - please grab the wine bottle and place it on the wine rack
  - could you pick the wine bottle up and place it on the wine rack?
  - set the wine bottle on the wine rack, please
  - I need you to place the wine bottle on the wine rack
  - take the wine bottle and set it on the wine rack
  - pick the wine bottle up and place it on the wine rack
  - I need you to take the wine bottle and set it on the wine rack
  - pick up the wine bottle and put it on the wine rack
  - place the wine bottle on the wine rack
  - grab the wine bottle and place it on the wine rack
  - move the wine bottle onto the wine rack
  - could you put the wine bottle on the wine rack?
plan:
  - {skill: pick, args: [wine_bottle]}
  - {skill: place, args: [wine_bottle, wine_rack]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: eb6339cce08316be
  chosen:
    - wine_bottle.size
    - wine_bottle.region
    - wine_rack.size
    - wine_rack.region
    - clearance
    - detours
