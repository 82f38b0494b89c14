format: simgen.task/1
instruction: stack the left bowl on the right bowl
scene:
  objects:
    - {id: left_bowl, category: bowl, size: [0.14, 0.14, 0.06]}
    - id: right_bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.342, 0.646]
        y: [-0.365, 0.182]
  relations:
    - {predicate: left_of, args: [left_bowl, right_bowl]}
goal:
  - {predicate: 'on', args: [left_bowl, right_bowl]}
paraphrases:
  - could you stack the bowl on the left up on top of the bowl on the right?
  - please stack the bowl on the left on the right bowl
  - pile the left bowl on the bowl on the right
  - pile the left bowl on top of the bowl on the right
  - pile the bowl on the left on top of the bowl on the right
  - could you stack the left bowl up on top of the right bowl?
  - pile the bowl on the left on the bowl on the right
  - pile the bowl on the left on the bowl on the right, please
  - please stack the bowl on the left on top of the right bowl
  - stack the left bowl on the bowl on the right
  - stack the left bowl on top of the right bowl, please
  - stack the left bowl up on the right bowl
  - stack the bowl on the left up on the right bowl
  - stack the left bowl up on the bowl on the right
  - could you stack the left bowl on the right bowl?
plan:
  - {skill: pick, args: [left_bowl]}
  - {skill: stack, args: [left_bowl, right_bowl]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 04efccaea3f145ca
  chosen:
    - left_bowl.size
    - left_bowl.region
    - right_bowl.size
    - right_bowl.region
    - clearance
    - detours
