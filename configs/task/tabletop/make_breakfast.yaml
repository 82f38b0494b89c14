format: simgen.task/1
instruction: put the bread in the toaster and turn it on, put the mug under the coffee machine and turn it on
scene:
  objects:
    - id: bread
      category: bread
      size: [0.09, 0.062, 0.015]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: toaster
      category: toaster
      size: [0.12, 0.2, 0.13]
      region:
        x: [0.441, 0.661]
        y: [-0.38, -0.122]
        yaw: [2.4779, 3.3779]
    - id: mug
      category: mug
      size: [0.078, 0.078, 0.085]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: coffee_machine
      category: coffee_machine
      size: [0.28, 0.19, 0.29]
      region:
        x: [0.471, 0.692]
        y: [0.395, 0.616]
        yaw: [-2.55, -1.95]
goal:
  - {predicate: inside, args: [bread, toaster]}
  - {predicate: turned_on, args: [toaster]}
  - {predicate: under, args: [mug, coffee_machine]}
  - {predicate: turned_on, args: [coffee_machine]}
paraphrases:
  - please move the bread into the toaster, switch it on, move the mug under the coffee maker and switch it on
  - could you pick up the bread and put it in the toaster, switch it on, grab the mug and place it beneath the coffee machine and turn it on?
  - could you pick the bread up and place it in the toaster, switch it on, pick the mug up and place it beneath the coffee maker and turn it on?
  - I need you to put the bread in the toaster, turn it on, move the mug under the coffee maker and activate it
  - place the bread in the toaster, turn it on, pick the mug up and place it beneath the coffee machine and activate it
  - move the bread into the toaster, turn it on, move the mug under the coffee maker and activate it
  - put the bread in the toaster, turn it on, pick the mug up and place it under the coffee maker and switch it on, please
  - place the bread in the toaster, activate it, set the mug underneath the coffee maker and activate it
  - I need you to set the bread in the toaster, turn it on, place the mug beneath the coffee maker and switch it on
  - pick the bread up and place it inside the toaster, turn it on, pick the mug up and place it under the coffee maker and switch it on
  - grab the bread and place it in the toaster, activate it, set the mug beneath the coffee machine and switch it on, please
  - take the bread and set it inside the toaster, activate it, put the mug underneath the coffee maker and switch it on
  - I need you to pick up the bread and put it in the toaster, activate it, put the mug under the coffee maker and activate it
  - could you pick up the bread and put it in the toaster, activate it, move the mug underneath the coffee maker and switch it on?
  - please pick up the bread and put it in the toaster, turn it on, set the mug under the coffee maker and switch it on
plan:
  - {skill: pick, args: [bread]}
  - {skill: insert, args: [bread, toaster]}
  - {skill: pick, args: [mug]}
  - {skill: place, args: [mug, coffee_machine.bay]}
  - {skill: press, args: [toaster.lever]}
  - {skill: press, args: [coffee_machine.button]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: a454471b0047776f
  chosen:
    - bread.size
    - bread.region
    - toaster.size
    - toaster.region
    - mug.size
    - mug.region
    - coffee_machine.size
    - coffee_machine.region
    - clearance
    - detours
