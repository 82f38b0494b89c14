format: simgen.task/1
instruction: put the towel in the basket
scene:
  objects:
    - id: towel
      category: cloth
      color: blue
      size: [0.3, 0.15, 0.006]
      region:
        x: [0.296, 0.692]
        y: [-0.357, 0.357]
    - id: basket
      category: basket
      size: [0.27, 0.2, 0.08]
      region:
        x: [0.296, 0.692]
        y: [-0.357, 0.357]
goal:
  - {predicate: inside, args: [towel, basket]}
notes: ['''towel'' is modelled as a cloth.']
paraphrases:
  - please move the towel into the basket
  - set the towel in the basket
  - could you pick up the towel and put it in the basket?
  - put the towel inside the basket
  - please grab the towel and place it in the basket
  - could you pick the towel up and place it in the basket?
  - set the towel inside the basket, please
  - I need you to place the towel in the basket
  - take the towel and set it inside the basket
  - set the towel in the basket, please
  - take the towel and set it in the basket
  - please grab the towel and place it inside the basket
  - pick the towel up and place it inside the basket
  - I need you to take the towel and set it inside the basket
  - could you pick the towel up and place it inside the basket?
plan:
  - {skill: stow, args: [towel, basket]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 3f0d7ad532a012f8
  chosen: [towel.size, towel.region, basket.size, basket.region, clearance, detours]
