format: simgen.task/1
instruction: pass the banana from the left hand to the right hand
robot: aloha
scene:
  objects:
    - id: banana
      category: banana
      size: [0.1275, 0.0442, 0.0255]
      region:
        x: [0.279, 0.527]
        y: [-0.223, 0.223]
goal:
  - {predicate: in_right_hand, args: [banana]}
order:
  - {predicate: in_left_hand, args: [banana]}
  - {predicate: in_both_hands, args: [banana]}
  - {predicate: in_right_hand, args: [banana]}
plan:
  - {skill: take, args: [banana]}
  - {skill: hand_over, args: [banana]}
  - {skill: hand_over, args: [banana]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: b2b3da45718497c8
  chosen: [banana.size, banana.region, clearance, detours]
