format: simgen.task/1
instruction: turn the box upside down
scene:
  objects:
    - id: box
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: upside_down, args: [box]}
paraphrases:
  - I need you to turn the box upside down
  - I need you to invert the box
  - turn the box over
  - I need you to turn the box over
  - flip the box over
  - please flip the box over
  - invert the box
plan:
  - {skill: pick, args: [box]}
  - {skill: reorient, args: [box]}
  - {skill: pick, args: [box]}
  - {skill: reorient, args: [box]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: aec5863c6cb8b3a3
  chosen: [box.size, box.region, clearance, detours]
