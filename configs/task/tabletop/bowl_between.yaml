format: simgen.task/1
instruction: put the bowl between the plate and the can on the tray
scene:
  objects:
    - {id: bowl, category: bowl, size: [0.14, 0.14, 0.06]}
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.259, 0.729]
        y: [-0.423, 0.423]
    - id: can
      category: can
      size: [0.056, 0.056, 0.084]
      region:
        x: [0.259, 0.729]
        y: [-0.423, 0.423]
    - id: tray
      category: tray
      size: [0.28, 0.2, 0.032]
      region:
        x: [0.259, 0.729]
        y: [-0.423, 0.423]
    - id: other_bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
  relations:
    - {predicate: between, args: [bowl, plate, can]}
  ruled_out:
    - {predicate: between, args: [other_bowl, plate, can]}
goal:
  - {predicate: 'on', args: [bowl, tray]}
notes: [other_bowl is a look-alike that the instruction rules out.]
paraphrases:
  - place the bowl between the plate and the can on the tray
  - grab the bowl between the plate and the can and place it on the tray
  - please put the bowl between the plate and the can on the tray
  - pick up the bowl that is between the plate and the can and put it on the tray
  - put the bowl that is between the plate and the can on the tray
  - please put the bowl that is between the plate and the can on the tray
  - set the bowl that is between the plate and the can on the tray
  - I need you to place the bowl between the plate and the can on the tray
  - grab the bowl between the plate and the can and place it on the tray, please
  - move the bowl that is between the plate and the can onto the tray
  - pick the bowl between the plate and the can up and place it on the tray
  - set the bowl between the plate and the can on the tray, please
  - place the bowl that is between the plate and the can on the tray
  - I need you to take the bowl between the plate and the can and set it on the tray
  - take the bowl between the plate and the can and set it on the tray
plan:
  - {skill: pick, args: [bowl]}
  - {skill: place, args: [bowl, tray]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 77b11b703e125ec2
  chosen:
    - bowl.size
    - bowl.region
    - plate.size
    - plate.region
    - can.size
    - can.region
    - tray.size
    - tray.region
    - other_bowl.size
    - other_bowl.region
    - clearance
    - detours
