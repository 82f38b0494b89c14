format: simgen.task/1
instruction: put the lemon in the bowl without moving the glass
scene:
  objects:
    - id: lemon
      category: lemon
      size: [0.074, 0.048, 0.046]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: glass
      category: glass
      size: [0.06, 0.06, 0.105]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: inside, args: [lemon, bowl]}
keep:
  - {predicate: still, args: [glass]}
paraphrases:
  - move the lemon into the bowl, leaving the glass where it is
  - move the lemon into the bowl without disturbing the glass
  - please pick the lemon up and place it in the bowl, leaving the glass where it is
  - pick the lemon up and place it inside the bowl, and don't move the glass
  - please set the lemon in the bowl without disturbing the glass
  - pick the lemon up and place it inside the bowl without moving the glass
  - grab the lemon and place it in the bowl without disturbing the glass
  - I need you to put the lemon inside the bowl without moving the glass
  - move the lemon into the bowl without moving the glass, please
  - set the lemon in the bowl without moving the glass
  - pick up the lemon and put it in the bowl, leaving the glass where it is, please
  - take the lemon and set it inside the bowl, leaving the glass where it is, please
  - take the lemon and set it in the bowl without moving the glass
  - I need you to grab the lemon and place it in the bowl without disturbing the glass
  - put the lemon in the bowl, leaving the glass where it is
plan:
  - {skill: pick, args: [lemon]}
  - {skill: place, args: [lemon, bowl]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 52174161e315037f
  chosen:
    - lemon.size
    - lemon.region
    - bowl.size
    - bowl.region
    - glass.size
    - glass.region
    - clearance
    - detours
