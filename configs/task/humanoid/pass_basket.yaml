format: simgen.task/1
instruction: pass the basket to the left hand
robot: humanoid
scene:
  objects:
    - id: basket
      category: basket
      size: [0.2295, 0.17, 0.068]
      region:
        x: [0.105, 0.378]
        y: [-0.217, 0.305]
goal:
  - {predicate: in_left_hand, args: [basket]}
order:
  - {predicate: in_right_hand, args: [basket]}
  - {predicate: in_both_hands, args: [basket]}
  - {predicate: in_left_hand, args: [basket]}
plan:
  - {skill: take, args: [basket]}
  - {skill: hand_over, args: [basket]}
  - {skill: hand_over, args: [basket]}
