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
paraphrases:
  - Raise the packet with the right arm. Then lift the packet up with both hands and then lift the packet up with the left hand. Then pick the packet up and place it in the basket.
  - Raise the packet with the right hand. Then raise the packet with both hands, then lift the packet with the left arm. Then grab the packet and place it in the basket.
  - Lift the packet up with the right hand and then raise the packet with both hands and then pick up the packet with the left arm. Next, pick up the packet and put it inside the basket.
  - Lift the packet up with the right hand. Then raise the packet with both hands. After that, pick up the packet with the left hand, then pick the packet up and place it inside the basket.
  - Lift the packet with the right hand. After that, pick up the packet with both arms. Next, pick up the packet with the left hand. Next, set the packet inside the basket.
  - Lift the packet up with the right arm. After that, raise the packet with both hands. After that, lift the packet up with the left hand. Then move the packet into the basket.
  - Lift the packet with the right arm and then lift the packet up with both hands. Then lift the packet up with the left hand. After that, place the packet in the basket.
  - Pick the packet up with the right hand, then raise the packet with both arms. After that, lift the packet with the left hand, then set the packet inside the basket.
  - Pick the packet up with the right arm. Then lift the packet up with both hands, then lift the packet with the left hand, then move the packet into the basket.
  - Pick up the packet with the right arm, then lift the packet up with both hands and then pick up the packet with the left arm. Next, put the packet in the basket.
  - Lift the packet up with the right hand. After that, pick up the packet with both hands, then lift the packet up with the left hand. After that, take the packet and set it in the basket.
  - Lift the packet up with the right hand. Next, pick up the packet with both arms, then raise the packet with the left arm and then put the packet inside the basket.
  - Pick the packet up with the right arm and then lift the packet up with both hands, then raise the packet with the left arm. Then put the packet in the basket.
  - Pick the packet up with the right arm. Then lift the packet up with both hands. After that, pick up the packet with the left arm, then place the packet inside the basket.
  - Pick the packet up with the right arm. After that, lift the packet with both arms and then pick up the packet with the left arm and then put the packet in the basket.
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
