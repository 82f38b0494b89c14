format: simgen.task/1
instruction: push the box to the left of the can
scene:
  objects:
    - id: box
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: can
      category: can
      size: [0.056, 0.056, 0.084]
      region:
        x: [0.342, 0.646]
        y: [-0.365, 0.182]
goal:
  - {predicate: left_of, args: [box, can]}
keep:
  - {predicate: grounded, args: [box]}
  - {predicate: ungrasped, args: [box]}
paraphrases:
  - please nudge the box left of the can
  - nudge the box left of the can
  - push the box left of the can
  - I need you to nudge the box on the left side of the can
  - please shove the box to the left of the can
  - could you shove the box left of the can?
  - push the box left of the can, please
  - I need you to push the box to the left of the can
  - shove the box to the left of the can
  - shove the box left of the can
  - please nudge the box to the left of the can
  - shove the box on the left side of the can
  - nudge the box to the left of the can
  - push the box on the left side of the can
  - could you shove the box on the left side of the can?
plan:
  - {skill: push, args: [box, can]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 71aa37de35a35164
  chosen: [box.size, box.region, can.size, can.region, clearance, detours]
