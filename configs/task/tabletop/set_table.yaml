format: simgen.task/1
instruction: put the plate in the center of the table, the fork to the left of the plate, the knife to the right of the plate and the cup behind the plate
scene:
  objects:
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.248, 0.557]
        y: [-0.278, 0.278]
    - id: fork
      category: fork
      size: [0.155, 0.028, 0.014]
      region:
        x: [0.339, 0.649]
        y: [-0.278, 0.278]
    - id: knife
      category: knife
      size: [0.18, 0.024, 0.015]
      region:
        x: [0.339, 0.649]
        y: [-0.278, 0.278]
    - id: cup
      category: cup
      size: [0.08, 0.08, 0.082]
      region:
        x: [0.339, 0.649]
        y: [-0.278, 0.278]
goal:
  - {predicate: 'on', args: [plate, table.center]}
  - {predicate: left_of, args: [fork, plate]}
  - {predicate: right_of, args: [knife, plate]}
  - {predicate: behind, args: [cup, plate]}
paraphrases:
  - please move the plate to the middle of the table, place the fork left of the plate, set the knife to the right of the plate and set the cup behind the plate
  - pick up the plate and put it in the middle of the table, put the fork on the left side of the plate, put the knife on the right side of the plate and pick up the cup and put it behind the plate
  - grab the plate and place it in the middle of the table, move the fork on the left side of the plate, place the knife to the right of the plate and put the cup behind the plate
  - I need you to grab the plate and place it in the middle of the table, set the fork to the left of the plate, grab the knife and place it right of the plate and take the cup and set it behind the plate
  - please place the plate in the middle of the table, set the fork on the left side of the plate, grab the knife and place it on the right side of the plate and grab the cup and place it behind the plate
  - I need you to place the plate in the middle of the table, put the fork on the left side of the plate, pick the knife up and place it on the right side of the plate and move the cup behind the plate
  - pick up the plate and put it in the middle of the table, grab the fork and place it on the left side of the plate, grab the knife and place it right of the plate and take the cup and set it behind the plate
  - place the plate in the middle of the table, grab the fork and place it to the left of the plate, take the knife and set it to the right of the plate and set the cup behind the plate, please
  - take the plate and set it in the middle of the table, set the fork left of the plate, set the knife on the right side of the plate and put the cup behind the plate, please
  - move the plate to the middle of the table, grab the fork and place it left of the plate, take the knife and set it right of the plate and move the cup behind the plate
  - I need you to place the plate in the middle of the table, pick the fork up and place it to the left of the plate, put the knife on the right side of the plate and take the cup and set it behind the plate
  - pick up the plate and put it in the middle of the table, put the fork to the left of the plate, pick the knife up and place it right of the plate and take the cup and set it behind the plate
  - put the plate in the middle of the table, pick the fork up and place it to the left of the plate, pick up the knife and put it right of the plate and put the cup behind the plate, please
  - take the plate and set it in the middle of the table, pick the fork up and place it to the left of the plate, move the knife on the right side of the plate and pick up the cup and put it behind the plate
  - could you grab the plate and place it in the middle of the table, pick the fork up and place it on the left side of the plate, take the knife and set it right of the plate and grab the cup and place it behind the plate?
plan:
  - {skill: pick, args: [plate]}
  - {skill: place, args: [plate, table.center]}
  - {skill: pick, args: [fork]}
  - {skill: place, args: [fork, plate]}
  - {skill: pick, args: [knife]}
  - {skill: place, args: [knife, plate]}
  - {skill: pick, args: [cup]}
  - {skill: place, args: [cup, plate]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: ea5bf84207d9c037
  chosen:
    - plate.size
    - plate.region
    - fork.size
    - fork.region
    - knife.size
    - knife.region
    - cup.size
    - cup.region
    - clearance
    - detours
