format: simgen.task/1
instruction: stand the bottle up
scene:
  objects:
    - id: bottle
      category: bottle
      size: [0.056, 0.056, 0.16]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
  relations:
    - {predicate: lying, args: [bottle]}
goal:
  - {predicate: upright, args: [bottle]}
paraphrases:
  - I need you to stand the bottle upright
  - stand the bottle upright
  - I need you to turn the bottle upright
  - set the bottle upright
  - I need you to set the bottle upright
  - please stand the bottle up
  - turn the bottle upright
plan:
  - {skill: pick, args: [bottle]}
  - {skill: reorient, args: [bottle]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 599248af09b5ba6f
  chosen: [bottle.size, bottle.region, clearance, detours]
