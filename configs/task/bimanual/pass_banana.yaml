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
paraphrases:
  - transfer the banana to the right hand
  - hand the banana from the left hand to the right hand
  - please hand the banana from the left hand to the right hand
  - please pass the banana to the right arm
  - I need you to hand the banana from the left arm to the right arm
  - I need you to pass the banana to the right hand
  - hand the banana to the right hand
  - I need you to transfer the banana to the right arm
  - I need you to transfer the banana to the right hand
  - I need you to pass the banana from the left hand to the right hand
  - pass the banana to the right arm
  - transfer the banana to the right arm
  - transfer the banana from the left arm to the right arm
  - pass the banana from the left arm to the right arm
  - pass the banana to the right hand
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
