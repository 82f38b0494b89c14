format: simgen.task/1
instruction: pass the packet to the left hand and put it in the basket
robot: aloha
scene:
  objects:
    - id: packet
      category: packet
      size: [0.0723, 0.0408, 0.0238]
      region:
        x: [0.249, 0.557]
        y: [-0.278, 0.278]
    - id: basket
      category: basket
      size: [0.2295, 0.17, 0.068]
      region:
        x: [0.249, 0.557]
        y: [-0.278, 0.278]
goal:
  - {predicate: inside, args: [packet, basket]}
order:
  - {predicate: in_right_hand, args: [packet]}
  - {predicate: in_both_hands, args: [packet]}
  - {predicate: in_left_hand, args: [packet]}
  - {predicate: inside, args: [packet, basket]}
plan:
  - {skill: take, args: [packet]}
  - {skill: hand_over, args: [packet]}
  - {skill: hand_over, args: [packet]}
  - {skill: place, args: [packet, basket]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: a28c0547fa8c9bf5
  chosen: [packet.size, packet.region, basket.size, basket.region, clearance, detours]
