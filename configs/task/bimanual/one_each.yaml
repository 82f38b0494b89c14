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
