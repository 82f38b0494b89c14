format: simgen.task/1
instruction: the blue bowl is on the left plate and the green bowl is on the right plate. swap the bowls
scene:
  objects:
    - {id: blue_bowl, category: bowl, color: blue, size: [0.14, 0.14, 0.06]}
    - {id: left_plate, category: plate, size: [0.18, 0.18, 0.025]}
    - {id: green_bowl, category: bowl, color: green, size: [0.14, 0.14, 0.06]}
    - id: right_plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.283, 0.705]
        y: [-0.471, 0.289]
  relations:
    - {predicate: 'on', args: [blue_bowl, left_plate]}
    - {predicate: 'on', args: [green_bowl, right_plate]}
    - {predicate: left_of, args: [left_plate, right_plate]}
goal:
  - {predicate: 'on', args: [blue_bowl, right_plate]}
  - {predicate: 'on', args: [green_bowl, left_plate]}
paraphrases:
  - The blue bowl is on the left plate. The green bowl is on top of the right plate. Exchange the bowls.
  - The blue bowl is on the left plate. The green bowl is on top of the right plate. Swap the bowls.
  - The blue bowl is on top of the plate on the left. The green bowl is on top of the plate on the right. Swap the bowls.
  - The blue bowl is on the left plate. The green bowl is on the right plate. Swap the bowls.
  - The blue bowl is on top of the left plate. The green bowl is on the plate on the right. Exchange the bowls.
  - The blue bowl is on the left plate. The green bowl is on the plate on the right. Swap the places of the bowls.
  - The blue bowl is on top of the plate on the left. The green bowl is on top of the right plate. Swap the bowls.
  - The blue bowl is on top of the plate on the left. The green bowl is on the right plate. Swap the places of the bowls.
  - The blue bowl is on the left plate. The green bowl is on the right plate. Exchange the bowls.
  - The blue bowl is on the plate on the left. The green bowl is on the plate on the right. Swap the places of the bowls.
  - The blue bowl is on the left plate. The green bowl is on the plate on the right. Swap the bowls.
  - The blue bowl is on the plate on the left. The green bowl is on top of the right plate. Swap the bowls.
  - The blue bowl is on the plate on the left. The green bowl is on the right plate. Swap the bowls.
  - The blue bowl is on top of the left plate. The green bowl is on the right plate. Swap the places of the bowls.
  - The blue bowl is on top of the left plate. The green bowl is on the plate on the right. Swap the places of the bowls.
plan:
  - {skill: pick, args: [green_bowl]}
  - {skill: clear, args: [green_bowl, table]}
  - {skill: pick, args: [blue_bowl]}
  - {skill: place, args: [blue_bowl, right_plate]}
  - {skill: pick, args: [green_bowl]}
  - {skill: place, args: [green_bowl, left_plate]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 5b70b3d2ed5f0953
  chosen:
    - blue_bowl.size
    - blue_bowl.region
    - left_plate.size
    - left_plate.region
    - green_bowl.size
    - green_bowl.region
    - right_plate.size
    - right_plate.region
    - clearance
    - detours
