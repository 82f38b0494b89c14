format: simgen.task/1
instruction: take the lid off the pot
scene:
  objects:
    - id: pot
      category: pot
      size: [0.15, 0.15, 0.08]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - {id: lid, category: lid, fits: pot}
  relations:
    - {predicate: closed, args: [pot]}
goal:
  - {predicate: open, args: [pot]}
paraphrases:
  - please take the lid off the pot
  - could you remove the lid off the pot?
  - get the lid off the pot, please
  - remove the lid off the pot
  - get the lid off the pot
  - make sure the pot is open
  - please open the pot up
  - open the pot
  - open the pot, please
  - open the pot up
  - I need you to make sure the pot is open
plan:
  - {skill: pick, args: [lid]}
  - {skill: take_lid_off, args: [lid, pot]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: a7aebf14400822b6
  chosen: [pot.size, pot.region, lid.size, lid.region, clearance, detours]
