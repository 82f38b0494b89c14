format: simgen.task/1
instruction: put the mug under the coffee machine and turn it on
scene:
  objects:
    - id: mug
      category: mug
      size: [0.078, 0.078, 0.085]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: coffee_machine
      category: coffee_machine
      size: [0.28, 0.19, 0.29]
      region:
        x: [0.471, 0.692]
        y: [0.395, 0.616]
        yaw: [-2.55, -1.95]
goal:
  - {predicate: under, args: [mug, coffee_machine]}
  - {predicate: turned_on, args: [coffee_machine]}
paraphrases:
  - could you move the mug underneath the coffee maker and switch it on?
  - I need you to put the mug underneath the coffee maker and activate it
  - pick the mug up and place it underneath the coffee machine and activate it
  - I need you to grab the mug and place it underneath the coffee machine and switch it on
  - place the mug under the coffee maker and turn it on
  - take the mug and set it under the coffee machine and switch it on
  - I need you to place the mug under the coffee maker and activate it
  - move the mug under the coffee machine and switch it on, please
  - please pick the mug up and place it under the coffee maker and turn it on
  - place the mug underneath the coffee machine and turn it on, please
  - pick up the mug and put it beneath the coffee maker and activate it
  - put the mug under the coffee maker and turn it on
  - take the mug and set it under the coffee machine and turn it on, please
  - set the mug underneath the coffee machine and activate it
  - grab the mug and place it under the coffee machine and turn it on
plan:
  - {skill: pick, args: [mug]}
  - {skill: place, args: [mug, coffee_machine.bay]}
  - {skill: press, args: [coffee_machine.button]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: 18570f865a03adf1
  chosen:
    - mug.size
    - mug.region
    - coffee_machine.size
    - coffee_machine.region
    - clearance
    - detours
