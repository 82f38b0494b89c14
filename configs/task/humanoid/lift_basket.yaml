format: simgen.task/1
instruction: lift the basket with both hands
robot: humanoid
scene:
  objects:
    - id: basket
      category: basket
      size: [0.2295, 0.17, 0.068]
      region:
        x: [0.115, 0.388]
        y: [-0.261, 0.261]
goal:
  - {predicate: in_both_hands, args: [basket]}
paraphrases:
  - lift the basket up with both hands
  - please raise the basket with both hands
  - lift the basket with both arms, please
  - pick the basket up with both hands, please
  - could you lift the basket with both hands?
  - please pick up the basket with both hands
  - pick the basket up with both arms
  - pick the basket up with both hands
  - raise the basket with both arms, please
  - raise the basket with both hands
  - pick up the basket with both arms
  - raise the basket with both arms
  - I need you to lift the basket up with both arms
  - lift the basket up with both arms
  - I need you to lift the basket up with both hands
plan:
  - {skill: lift_together, args: [basket]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: a77878e5a15272b5
  chosen: [basket.size, basket.region, clearance, detours]
