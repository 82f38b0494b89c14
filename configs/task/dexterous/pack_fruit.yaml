format: simgen.task/1
instruction: put the orange, the pear and the banana in the basket
robot: dexterous
scene:
  objects:
    - id: orange
      category: orange
      size: [0.06, 0.06, 0.056]
      region:
        x: [0.294, 0.642]
        y: [-0.313, 0.313]
    - id: pear
      category: pear
      size: [0.056, 0.056, 0.074]
      region:
        x: [0.294, 0.642]
        y: [-0.313, 0.313]
    - id: banana
      category: banana
      size: [0.15, 0.052, 0.03]
      region:
        x: [0.294, 0.642]
        y: [-0.313, 0.313]
    - id: basket
      category: basket
      size: [0.27, 0.2, 0.08]
      region:
        x: [0.294, 0.642]
        y: [-0.313, 0.313]
goal:
  - {predicate: inside, args: [orange, basket]}
  - {predicate: inside, args: [pear, basket]}
  - {predicate: inside, args: [banana, basket]}
paraphrases:
  - put the orange, the pear and the banana inside the basket
  - set the orange, the pear and the banana in the basket
  - please put the orange, the pear and the banana in the basket
  - place the orange, the pear and the banana in the basket
  - set the orange, the pear and the banana in the basket, please
  - move the orange, the pear and the banana into the basket
  - place the orange, the pear and the banana inside the basket, please
  - I need you to move the orange, the pear and the banana into the basket
  - place the orange, the pear and the banana inside the basket
  - could you set the orange, the pear and the banana inside the basket?
  - could you put the orange, the pear and the banana inside the basket?
  - I need you to place the orange, the pear and the banana in the basket
  - set the orange, the pear and the banana inside the basket
  - I need you to pick up the orange and put it in the basket, set the pear in the basket and set the banana in the basket
  - put the orange in the basket, move the pear into the basket and place the banana in the basket, please
plan:
  - {skill: pick, args: [banana]}
  - {skill: place, args: [banana, basket]}
  - {skill: pick, args: [orange]}
  - {skill: place, args: [orange, basket]}
  - {skill: pick, args: [pear]}
  - {skill: place, args: [pear, basket]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: dfba395b90e222fa
  chosen:
    - orange.size
    - orange.region
    - pear.size
    - pear.region
    - banana.size
    - banana.region
    - basket.size
    - basket.region
    - clearance
    - detours
