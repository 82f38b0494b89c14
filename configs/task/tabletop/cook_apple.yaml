format: simgen.task/1
instruction: take the lid off the pot, put the apple in it, put the pot on the stove, put the lid back on the pot and turn on the stove
scene:
  objects:
    - id: pot
      category: pot
      size: [0.15, 0.15, 0.08]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - {id: lid, category: lid, fits: pot}
    - id: apple
      category: apple
      size: [0.06, 0.06, 0.056]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: stove
      category: stove
      size: [0.35, 0.26, 0.04]
      region:
        x: [0.516, 0.736]
        y: [0.106, 0.365]
        yaw: [2.8715, 3.7715]
  relations:
    - {predicate: closed, args: [pot]}
goal:
  - {predicate: inside, args: [apple, pot]}
  - {predicate: 'on', args: [pot, stove]}
  - {predicate: closed, args: [pot]}
  - {predicate: turned_on, args: [stove]}
order:
  - {predicate: open, args: [pot]}
  - {predicate: inside, args: [apple, pot]}
  - {predicate: 'on', args: [pot, stove]}
  - {predicate: closed, args: [pot]}
  - {predicate: turned_on, args: [stove]}
paraphrases:
  - I need you to take the lid off the pot, place the apple in it, move the pot onto the stove, move the lid onto the pot and switch on the stove
  - please get the lid off the pot, move the apple into it, place the pot on the stove, move the lid onto the pot and activate the stove
  - remove the lid off the pot, put the apple in it, put the pot on the stove, put the lid on the pot and switch the stove on, please
  - I need you to remove the lid off the pot, place the apple in it, set the pot on the stove, set the lid on the pot and turn on the stove
  - could you take the lid off the pot, place the apple inside it, set the pot on the stove, put the lid on the pot and switch on the stove?
  - I need you to remove the lid off the pot, place the apple in it, set the pot on the stove, place the lid on the pot and activate the stove
  - get the lid off the pot, set the apple inside it, put the pot on the stove, put the lid on the pot and switch the stove on, please
  - could you get the lid off the pot, set the apple inside it, put the pot on the stove, move the lid onto the pot and activate the stove?
  - get the lid off the pot, move the apple into it, pick up the pot and put it on the stove, place the lid on the pot and turn the stove on, please
  - please get the lid off the pot, place the apple in it, take the pot and set it on the stove, put the lid on the pot and turn the stove on
  - get the lid off the pot, move the apple into it, pick up the pot and put it on the stove, put the lid on the pot and switch the stove on
  - I need you to get the lid off the pot, set the apple inside it, place the pot on the stove, set the lid on the pot and turn on the stove
  - please remove the lid off the pot, set the apple in it, set the pot on the stove, set the lid on the pot and activate the stove
  - take the lid off the pot, set the apple in it, grab the pot and place it on the stove, set the lid on the pot and switch on the stove
  - take the lid off the pot, move the apple into it, pick the pot up and place it on the stove, move the lid onto the pot and switch on the stove
plan:
  - {skill: pick, args: [lid]}
  - {skill: take_lid_off, args: [lid, pot]}
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, pot]}
  - {skill: pick, args: [pot]}
  - {skill: place, args: [pot, stove]}
  - {skill: pick, args: [lid]}
  - {skill: put_lid_on, args: [lid, pot]}
  - {skill: turn, args: [stove.knob]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 50a65399c32f7db6
  chosen:
    - pot.size
    - pot.region
    - lid.size
    - lid.region
    - apple.size
    - apple.region
    - stove.size
    - stove.region
    - clearance
    - detours
