format: simgen.task/1
instruction: press the green button
scene:
  objects:
    - id: button
      category: button
      color: green
      size: [0.08, 0.08, 0.06]
      region:
        x: [0.441, 0.661]
        y: [0.106, 0.365]
        yaw: [2.8935, 3.7935]
    - id: other_button
      category: button
      color: red
      size: [0.08, 0.08, 0.06]
      region:
        x: [0.441, 0.661]
        y: [-0.38, -0.122]
        yaw: [2.4779, 3.3779]
goal:
  - {predicate: turned_on, args: [button]}
notes: [other_button is a look-alike that the instruction rules out.]
paraphrases:
  - I need you to push the green button
  - push the green button
  - I need you to hit the green button
  - press down on the green button
  - I need you to press down on the green button
  - please press the green button
  - hit the green button
plan:
  - {skill: press, args: [button.cap]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 12daf0c488173fd4
  chosen:
    - button.size
    - button.region
    - other_button.size
    - other_button.region
    - clearance
    - detours
