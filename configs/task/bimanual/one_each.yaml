format: simgen.task/1
instruction: put the can in the basket with the left hand, then put the apple in the basket with the right hand
robot: aloha
scene:
  objects:
    - id: can
      category: can
      size: [0.0476, 0.0476, 0.0714]
      region:
        x: [0.242, 0.564]
        y: [-0.289, 0.289]
    - id: basket
      category: basket
      size: [0.2295, 0.17, 0.068]
      region:
        x: [0.242, 0.564]
        y: [-0.289, 0.289]
    - id: apple
      category: apple
      size: [0.051, 0.051, 0.0476]
      region:
        x: [0.242, 0.564]
        y: [-0.289, 0.289]
goal:
  - {predicate: inside, args: [can, basket]}
  - {predicate: inside, args: [apple, basket]}
order:
  - {predicate: in_left_hand, args: [can]}
  - {predicate: inside, args: [can, basket]}
  - {predicate: in_right_hand, args: [apple]}
  - {predicate: inside, args: [apple, basket]}
paraphrases:
  - Pick the can up and place it in the basket with the left hand. After that, put the apple in the basket with the right hand.
  - place the can inside the basket with the left arm, then move the apple into the basket with the right arm
  - Pick up the can and put it in the basket with the left arm. Next, move the apple into the basket with the right arm.
  - Pick up the can and put it in the basket with the left hand. Then put the apple inside the basket with the right hand.
  - Place the can in the basket with the left hand. Next, put the apple inside the basket with the right arm.
  - Grab the can and place it in the basket with the left hand. Then put the apple inside the basket with the right arm.
  - Put the can in the basket with the left hand. Next, take the apple and set it inside the basket with the right hand.
  - please pick up the can and put it in the basket with the left hand and then grab the apple and place it inside the basket with the right hand
  - Pick up the can and put it in the basket with the left arm. After that, grab the apple and place it inside the basket with the right hand.
  - I need you to grab the can and place it inside the basket with the left arm and then move the apple into the basket with the right hand
  - please take the can and set it in the basket with the left hand and then pick up the apple and put it in the basket with the right hand
  - Pick the can up and place it inside the basket with the left hand. After that, set the apple in the basket with the right arm.
  - Pick the can up and place it in the basket with the left hand. After that, pick the apple up and place it in the basket with the right arm.
  - Pick the can up and place it in the basket with the left hand. Then grab the apple and place it in the basket with the right hand.
  - Put the can in the basket with the left hand. After that, move the apple into the basket with the right arm.
plan:
  - {skill: take, args: [can]}
  - {skill: place, args: [can, basket]}
  - {skill: take, args: [apple]}
  - {skill: place, args: [apple, basket]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 10fe977f2635a17d
  chosen:
    - can.size
    - can.region
    - basket.size
    - basket.region
    - apple.size
    - apple.region
    - clearance
    - detours
