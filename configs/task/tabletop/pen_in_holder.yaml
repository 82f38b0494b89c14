format: simgen.task/1
instruction: put the pen in the pen holder
scene:
  objects:
    - id: pen
      category: pen
      size: [0.125, 0.016, 0.016]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: pen_holder
      category: pen_holder
      size: [0.062, 0.062, 0.08]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: inside, args: [pen, pen_holder]}
paraphrases:
  - please move the pen into the pen holder
  - set the pen in the pen holder
  - could you pick up the pen and put it in the pen holder?
  - put the pen inside the pen holder
  - please grab the pen and place it in the pen holder
  - could you pick the pen up and place it in the pen holder?
  - set the pen inside the pen holder, please
  - I need you to place the pen in the pen holder
  - take the pen and set it inside the pen holder
  - set the pen in the pen holder, please
  - take the pen and set it in the pen holder
  - please grab the pen and place it inside the pen holder
  - pick the pen up and place it inside the pen holder
  - I need you to take the pen and set it inside the pen holder
  - could you pick the pen up and place it inside the pen holder?
plan:
  - {skill: pick, args: [pen]}
  - {skill: insert, args: [pen, pen_holder]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: f901915d87a9bc78
  chosen: [pen.size, pen.region, pen_holder.size, pen_holder.region, clearance, detours]
