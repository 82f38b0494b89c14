format: simgen.task/1
instruction: put the bowl and the cup in the dish rack, hang the mug on the mug tree, and put the sponge on the plate, then close the drawer
scene:
  objects:
    - id: bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: cup
      category: cup
      size: [0.08, 0.08, 0.082]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: dish_rack
      category: dish_rack
      size: [0.26, 0.34, 0.06]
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
    - id: mug_tree
      category: mug_tree
      size: [0.13, 0.12, 0.23]
      region:
        x: [0.061, 0.319]
        y: [-0.661, -0.441]
        yaw: [1.7006, 2.6006]
    - id: sponge
      category: sponge
      size: [0.088, 0.056, 0.03]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: cabinet
      category: cabinet
      size: [0.3, 0.34, 0.42]
      region:
        x: [0.365, 0.593]
        y: [0.403, 0.631]
        yaw: [-1.8708, -1.2708]
  relations:
    - {predicate: open, args: [cabinet.top_drawer]}
goal:
  - {predicate: inside, args: [bowl, dish_rack]}
  - {predicate: inside, args: [cup, dish_rack]}
  - {predicate: 'on', args: [mug, mug_tree]}
  - {predicate: 'on', args: [sponge, plate]}
  - {predicate: closed, args: [cabinet.top_drawer]}
order:
  - {predicate: inside, args: [bowl, dish_rack]}
  - {predicate: inside, args: [cup, dish_rack]}
  - {predicate: 'on', args: [mug, mug_tree]}
  - {predicate: 'on', args: [sponge, plate]}
  - {predicate: closed, args: [cabinet.top_drawer]}
paraphrases:
  - Move the bowl and the cup into the dish rack, hang the mug on the mug tree, move the sponge onto the plate. After that, push the drawer shut.
  - Move the bowl and the cup into the dish rack, hang the mug on the mug tree, move the sponge onto the plate. Next, shut the drawer.
  - I need you to put the bowl and the cup in the dish rack, hang the mug on the mug tree, put the sponge on top of the plate, then make sure the drawer is closed
  - move the bowl and the cup into the dish rack, hang the mug up on the mug tree, set the sponge on the plate and then shut the drawer
  - I need you to put the bowl and the cup in the dish rack, hang the mug up on the mug tree, take the sponge and set it on the plate, then push the drawer shut
  - Place the bowl and the cup in the dish rack, hang the mug on the mug tree, set the sponge on the plate. After that, push the drawer shut.
  - Move the bowl and the cup into the dish rack, hang the mug up on the mug tree, take the sponge and set it on the plate. Next, close the drawer.
  - Put the bowl and the cup in the dish rack, hang the mug up on the mug tree, place the sponge on the plate. After that, close the drawer.
  - Set the bowl and the cup inside the dish rack, hang the mug up on the mug tree, move the sponge onto the plate. Then shut the drawer.
  - I need you to put the bowl and the cup in the dish rack, hang the mug on the mug tree, pick the sponge up and place it on top of the plate, then push the drawer shut
  - set the bowl and the cup inside the dish rack, hang the mug on the mug tree, move the sponge onto the plate, then push the drawer shut
  - Move the bowl and the cup into the dish rack, hang the mug up on the mug tree, take the sponge and set it on top of the plate. Then make sure the drawer is closed.
  - put the bowl and the cup in the dish rack, hang the mug up on the mug tree, pick the sponge up and place it on top of the plate, then shut the drawer, please
  - move the bowl and the cup into the dish rack, hang the mug up on the mug tree, put the sponge on top of the plate and then push the drawer shut, please
  - Place the bowl and the cup inside the dish rack, hang the mug up on the mug tree, put the sponge on the plate. Then close the drawer.
plan:
  - {skill: pick, args: [bowl]}
  - {skill: place, args: [bowl, dish_rack]}
  - {skill: pick, args: [cup]}
  - {skill: place, args: [cup, dish_rack]}
  - {skill: pick, args: [mug]}
  - {skill: hang, args: [mug, mug_tree]}
  - {skill: pick, args: [sponge]}
  - {skill: place, args: [sponge, plate]}
  - {skill: close_drawer, args: [cabinet.top_drawer]}
evidence:
  trials: 40
  successes: 36
  low: 0.769
  high: 0.96
  rounds: 1
  seed: 0
  fingerprint: 0eff270db075d094
  chosen:
    - bowl.size
    - bowl.region
    - cup.size
    - cup.region
    - dish_rack.size
    - dish_rack.region
    - mug.size
    - mug.region
    - mug_tree.size
    - mug_tree.region
    - sponge.size
    - sponge.region
    - plate.size
    - plate.region
    - cabinet.size
    - cabinet.region
    - clearance
    - detours
