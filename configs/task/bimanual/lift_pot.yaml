format: simgen.task/1
instruction: lift the pot with both hands
robot: aloha
scene:
  objects:
    - id: pot
      category: pot
      size: [0.1275, 0.1275, 0.068]
      region:
        x: [0.279, 0.527]
        y: [-0.223, 0.223]
goal:
  - {predicate: in_both_hands, args: [pot]}
paraphrases:
  - lift the pot up with both hands
  - please raise the pot with both hands
  - lift the pot with both arms, please
  - pick the pot up with both hands, please
  - could you lift the pot with both hands?
  - please pick up the pot with both hands
  - pick the pot up with both arms
  - pick the pot up with both hands
  - raise the pot with both arms, please
  - raise the pot with both hands
  - pick up the pot with both arms
  - raise the pot with both arms
  - I need you to lift the pot up with both arms
  - lift the pot up with both arms
  - I need you to lift the pot up with both hands
plan:
  - {skill: lift_together, args: [pot]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: b220182ab9e95e44
  chosen: [pot.size, pot.region, clearance, detours]
