format: simgen.task/1
instruction: pour the water from the cup into the bowl
scene:
  objects:
    - id: cup
      category: cup
      size: [0.08, 0.08, 0.082]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
      liquid: water
    - id: bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: poured, args: [cup, bowl]}
paraphrases:
  - please decant the water from the cup into the bowl
  - decant the water from the cup into the bowl
  - please pour out the water from the cup into the bowl
  - pour the water from the cup into the bowl, please
  - pour out the water from the cup into the bowl
plan:
  - {skill: pick_to_pour, args: [cup]}
  - {skill: pour, args: [cup, bowl]}
  - {skill: carry, args: [cup, table]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: 28f5888d6e16b62a
  chosen: [cup.size, cup.region, bowl.size, bowl.region, clearance, detours]
