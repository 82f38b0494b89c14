format: simgen.task/1
instruction: put the apple, the orange and the lemon in the basket
scene:
  objects:
    - id: apple
      category: apple
      size: [0.06, 0.06, 0.056]
      region:
        x: [0.325, 0.663]
        y: [-0.304, 0.304]
    - id: orange
      category: orange
      size: [0.06, 0.06, 0.056]
      region:
        x: [0.325, 0.663]
        y: [-0.304, 0.304]
    - id: lemon
      category: lemon
      size: [0.074, 0.048, 0.046]
      region:
        x: [0.325, 0.663]
        y: [-0.304, 0.304]
    - id: basket
      category: basket
      size: [0.3024, 0.224, 0.08]
      region:
        x: [0.325, 0.663]
        y: [-0.304, 0.304]
goal:
  - {predicate: inside, args: [apple, basket]}
  - {predicate: inside, args: [orange, basket]}
  - {predicate: inside, args: [lemon, basket]}
paraphrases:
  - put the apple, the orange and the lemon inside the basket
  - set the apple, the orange and the lemon in the basket
  - please put the apple, the orange and the lemon in the basket
  - place the apple, the orange and the lemon in the basket
  - set the apple, the orange and the lemon in the basket, please
  - move the apple, the orange and the lemon into the basket
  - place the apple, the orange and the lemon inside the basket, please
  - I need you to move the apple, the orange and the lemon into the basket
  - place the apple, the orange and the lemon inside the basket
  - could you set the apple, the orange and the lemon inside the basket?
  - could you put the apple, the orange and the lemon inside the basket?
  - I need you to place the apple, the orange and the lemon in the basket
  - set the apple, the orange and the lemon inside the basket
  - I need you to pick up the apple and put it in the basket, set the orange in the basket and set the lemon in the basket
  - put the apple in the basket, move the orange into the basket and place the lemon in the basket, please
plan:
  - {skill: pick, args: [lemon]}
  - {skill: place, args: [lemon, basket]}
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, basket]}
  - {skill: pick, args: [orange]}
  - {skill: place, args: [orange, basket]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 2
  seed: 0
  fingerprint: c1b95baa731f4a2d
  chosen:
    - apple.size
    - apple.region
    - orange.size
    - orange.region
    - lemon.size
    - lemon.region
    - basket.size
    - basket.region
    - clearance
    - detours
