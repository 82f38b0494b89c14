format: simgen.task/1
instruction: put the banana in the basket with three distractors
scene:
  objects:
    - id: banana
      category: banana
      size: [0.15, 0.052, 0.03]
      region:
        x: [0.31, 0.678]
        y: [-0.332, 0.332]
    - id: basket
      category: basket
      size: [0.27, 0.2, 0.08]
      region:
        x: [0.31, 0.678]
        y: [-0.332, 0.332]
    - id: computer_mouse
      category: computer_mouse
      size: [0.098, 0.056, 0.032]
      region:
        x: [0.31, 0.678]
        y: [-0.332, 0.332]
    - id: screwdriver
      category: screwdriver
      size: [0.16, 0.024, 0.024]
      region:
        x: [0.31, 0.678]
        y: [-0.332, 0.332]
    - id: candle
      category: candle
      size: [0.048, 0.048, 0.085]
      region:
        x: [0.31, 0.678]
        y: [-0.332, 0.332]
goal:
  - {predicate: inside, args: [banana, basket]}
paraphrases:
  - with three distractors, move the banana into the basket
  - with three distractors, pick up the banana and put it inside the basket
  - with three distractors, grab the banana and place it in the basket
  - with three distractors, put the banana in the basket
  - with three distractors, place the banana in the basket
  - with three distractors, place the banana inside the basket
  - with three distractors, pick up the banana and put it in the basket
  - with three distractors, take the banana and set it in the basket
  - with three distractors, take the banana and set it inside the basket
  - with three distractors, pick the banana up and place it inside the basket
  - with three distractors, set the banana in the basket
  - with three distractors, pick the banana up and place it in the basket
  - with three distractors, grab the banana and place it inside the basket
  - with three distractors, set the banana inside the basket
  - with three distractors, put the banana inside the basket
plan:
  - {skill: pick, args: [banana]}
  - {skill: place, args: [banana, basket]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 9545ded3025391f3
  chosen:
    - banana.size
    - banana.region
    - basket.size
    - basket.region
    - computer_mouse.size
    - computer_mouse.region
    - screwdriver.size
    - screwdriver.region
    - candle.size
    - candle.region
    - clearance
    - detours
