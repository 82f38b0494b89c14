format: simgen.task/1
instruction: in a kitchen with 50 objects, open the fridge
scene:
  setting: kitchen
  objects:
    - id: fridge
      category: fridge
      size: [0.3, 0.38, 0.46]
      region:
        x: [0.593, 0.813]
        y: [0.41, 0.631]
        yaw: [-2.55, -1.95]
    - id: cup
      category: cup
      size: [0.08, 0.08, 0.082]
      region:
        x: [-0.1875, -0.1875]
        y: [0.6537, 0.6697]
        yaw: [-0.15, 0.15]
    - id: knife
      category: knife
      size: [0.18, 0.024, 0.015]
      region:
        x: [-0.1875, -0.1875]
        y: [-0.5225, -0.5065]
        yaw: [1.4208, 1.7208]
    - id: lemon
      category: lemon
      size: [0.074, 0.048, 0.046]
      region:
        x: [-0.0625, -0.0625]
        y: [0.4392, 0.4552]
        yaw: [1.4208, 1.7208]
    - id: microwave
      category: microwave
      size: [0.3, 0.42, 0.3]
      region:
        x: [-0.7152, -0.6992]
        y: [1.315, 1.315]
        yaw: [-1.5708, -1.5708]
        z: 0.13
      fixed: true
    - id: toaster
      category: toaster
      size: [0.12, 0.2, 0.13]
      region:
        x: [-1.415, -1.415]
        y: [0.6482, 0.6642]
        yaw: [0.0, 0.0]
        z: 0.13
      fixed: true
    - id: coaster
      category: coaster
      size: [0.13, 0.13, 0.018]
      region:
        x: [-1.415, -1.415]
        y: [0.9668, 0.9828]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: dish_rack
      category: dish_rack
      size: [0.26, 0.34, 0.06]
      region:
        x: [-1.415, -1.415]
        y: [1.3573, 1.3733]
        yaw: [0.0, 0.0]
        z: 0.13
      fixed: true
    - id: sponge
      category: sponge
      size: [0.114, 0.073, 0.039]
      region:
        x: [-1.12, -1.12]
        y: [0.5774, 0.5934]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: moka_pot
      category: moka_pot
      size: [0.078, 0.078, 0.163]
      region:
        x: [-1.12, -1.12]
        y: [0.7916, 0.8076]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: candle
      category: candle
      size: [0.062, 0.062, 0.111]
      region:
        x: [-1.12, -1.12]
        y: [0.9712, 0.9872]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: jar
      category: jar
      size: [0.111, 0.111, 0.124]
      region:
        x: [-1.12, -1.12]
        y: [1.1211, 1.1371]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: bread
      category: bread
      size: [0.117, 0.081, 0.019]
      region:
        x: [-1.12, -1.12]
        y: [1.3061, 1.3221]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: packet
      category: packet
      size: [0.111, 0.062, 0.036]
      region:
        x: [-1.12, -1.12]
        y: [1.4958, 1.5118]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: ramekin
      category: ramekin
      size: [0.114, 0.114, 0.055]
      region:
        x: [-0.3187, -0.3027]
        y: [1.415, 1.415]
        yaw: [-1.7208, -1.4208]
        z: 0.13
      fixed: true
    - id: wine_bottle
      category: wine_bottle
      size: [0.075, 0.075, 0.286]
      region:
        x: [-0.1639, -0.1479]
        y: [1.415, 1.415]
        yaw: [-1.7208, -1.4208]
        z: 0.13
      fixed: true
    - id: squeeze_bottle
      category: squeeze_bottle
      size: [0.068, 0.068, 0.182]
      region:
        x: [-0.0355, -0.0195]
        y: [1.415, 1.415]
        yaw: [-1.7208, -1.4208]
        z: 0.13
      fixed: true
    - id: coffee_machine
      category: coffee_machine
      size: [0.28, 0.19, 0.29]
      region:
        x: [0.1594, 0.1754]
        y: [1.415, 1.415]
        yaw: [-1.5708, -1.5708]
        z: 0.13
      fixed: true
    - id: can
      category: can
      size: [0.073, 0.073, 0.109]
      region:
        x: [-0.3373, -0.3213]
        y: [1.12, 1.12]
        yaw: [-1.7208, -1.4208]
        z: 0.13
      fixed: true
    - id: spoon
      category: spoon
      size: [0.195, 0.044, 0.018]
      region:
        x: [-0.1306, -0.1146]
        y: [1.12, 1.12]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: mug
      category: mug
      size: [0.101, 0.101, 0.111]
      region:
        x: [0.1499, 0.1659]
        y: [1.12, 1.12]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: bin
      category: bin
      size: [0.286, 0.221, 0.156]
      region:
        x: [-1.415, -1.415]
        y: [-1.3118, -1.2958]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: basket
      category: basket
      size: [0.351, 0.26, 0.104]
      region:
        x: [-1.415, -1.415]
        y: [-0.8091, -0.7931]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: cup_2
      category: cup
      size: [0.104, 0.104, 0.107]
      region:
        x: [-1.12, -1.12]
        y: [-1.4378, -1.4218]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: glass
      category: glass
      size: [0.078, 0.078, 0.137]
      region:
        x: [-1.12, -1.12]
        y: [-1.2568, -1.2408]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: pear
      category: pear
      size: [0.073, 0.073, 0.096]
      region:
        x: [-1.12, -1.12]
        y: [-1.0727, -1.0567]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: lemon_2
      category: lemon
      size: [0.096, 0.062, 0.06]
      region:
        x: [-1.12, -1.12]
        y: [-0.8341, -0.8181]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: sponge_2
      category: sponge
      size: [0.114, 0.073, 0.039]
      region:
        x: [-1.12, -1.12]
        y: [-0.469, -0.453]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: pot
      category: pot
      size: [0.195, 0.195, 0.104]
      region:
        x: [-0.8123, -0.7963]
        y: [-1.415, -1.415]
        yaw: [2.9916, 3.2916]
        z: 0.13
      fixed: true
    - id: cereal_box_2
      category: cereal_box
      size: [0.15, 0.057, 0.215]
      region:
        x: [-0.4923, -0.4763]
        y: [-1.415, -1.415]
        yaw: [2.9916, 3.2916]
        z: 0.13
      fixed: true
    - id: cutting_board
      category: cutting_board
      size: [0.26, 0.182, 0.021]
      region:
        x: [-0.0836, -0.0676]
        y: [-1.415, -1.415]
        yaw: [2.9916, 3.2916]
        z: 0.13
      fixed: true
    - id: plate
      category: plate
      size: [0.234, 0.234, 0.033]
      region:
        x: [0.3579, 0.3739]
        y: [-1.415, -1.415]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: kettle
      category: kettle
      size: [0.169, 0.169, 0.195]
      region:
        x: [0.7145, 0.7305]
        y: [-1.415, -1.415]
        yaw: [2.9916, 3.2916]
        z: 0.13
      fixed: true
    - id: apple
      category: apple
      size: [0.078, 0.078, 0.073]
      region:
        x: [-0.8452, -0.8292]
        y: [-1.12, -1.12]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: candle_2
      category: candle
      size: [0.062, 0.062, 0.111]
      region:
        x: [-0.6219, -0.6059]
        y: [-1.12, -1.12]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: knife_2
      category: knife
      size: [0.234, 0.031, 0.019]
      region:
        x: [-0.3757, -0.3597]
        y: [-1.12, -1.12]
        yaw: [2.9916, 3.2916]
        z: 0.13
      fixed: true
    - id: orange
      category: orange
      size: [0.078, 0.078, 0.073]
      region:
        x: [0.0226, 0.0386]
        y: [-1.12, -1.12]
        yaw: [1.4208, 1.7208]
        z: 0.13
      fixed: true
    - id: spatula
      category: spatula
      size: [0.26, 0.075, 0.019]
      region:
        x: [0.3662, 0.3822]
        y: [-1.12, -1.12]
        yaw: [2.9916, 3.2916]
        z: 0.13
      fixed: true
    - id: banana
      category: banana
      size: [0.195, 0.068, 0.039]
      region:
        x: [0.6949, 0.7109]
        y: [-1.12, -1.12]
        yaw: [2.9916, 3.2916]
        z: 0.13
      fixed: true
    - id: tray
      category: tray
      size: [0.364, 0.26, 0.042]
      region:
        x: [0.5872, 0.6032]
        y: [1.415, 1.415]
        yaw: [-0.15, 0.15]
        z: 0.13
      fixed: true
    - id: fork
      category: fork
      size: [0.202, 0.036, 0.018]
      region:
        x: [-1.1168, -1.1008]
        y: [1.5, 1.5]
        yaw: [-0.15, 0.15]
        z: 0.66
      fixed: true
    - id: mug_tree
      category: mug_tree
      size: [0.13, 0.12, 0.23]
      region:
        x: [-0.8821, -0.8661]
        y: [1.5, 1.5]
        yaw: [-1.5708, -1.5708]
        z: 0.66
      fixed: true
    - id: plant
      category: plant
      size: [0.081, 0.081, 0.111]
      region:
        x: [-0.7199, -0.7039]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.66
      fixed: true
    - id: vase
      category: vase
      size: [0.117, 0.117, 0.208]
      region:
        x: [-0.5595, -0.5435]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.66
      fixed: true
    - id: bottle
      category: bottle
      size: [0.073, 0.073, 0.208]
      region:
        x: [-0.4029, -0.3869]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.66
      fixed: true
    - id: cereal_box
      category: cereal_box
      size: [0.15, 0.057, 0.215]
      region:
        x: [-0.2227, -0.2067]
        y: [1.5, 1.5]
        yaw: [-0.15, 0.15]
        z: 0.66
      fixed: true
    - id: fork_2
      category: fork
      size: [0.202, 0.036, 0.018]
      region:
        x: [-1.0329, -1.0169]
        y: [-1.5, -1.5]
        yaw: [2.9916, 3.2916]
        z: 0.66
      fixed: true
    - id: carton
      category: carton
      size: [0.07, 0.07, 0.176]
      region:
        x: [-0.7465, -0.7305]
        y: [-1.5, -1.5]
        yaw: [1.4208, 1.7208]
        z: 0.66
      fixed: true
    - id: bowl
      category: bowl
      size: [0.182, 0.182, 0.078]
      region:
        x: [-0.4946, -0.4786]
        y: [-1.5, -1.5]
        yaw: [1.4208, 1.7208]
        z: 0.66
      fixed: true
    - id: bottle_2
      category: bottle
      size: [0.073, 0.073, 0.208]
      region:
        x: [-0.2853, -0.2693]
        y: [-1.5, -1.5]
        yaw: [1.4208, 1.7208]
        z: 0.66
      fixed: true
goal:
  - {predicate: open, args: [fridge]}
paraphrases:
  - in a kitchen with 50 objects, open the refrigerator up
  - in a kitchen with 50 objects, open the refrigerator
  - in a kitchen with 50 objects, make sure the fridge is open
  - in a kitchen with 50 objects, open the fridge up
  - in a kitchen with 50 objects, make sure the refrigerator is open
plan:
  - {skill: open_door, args: [fridge.door]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: cf59f410a22ea30b
  chosen:
    - fridge.size
    - fridge.region
    - cup.size
    - knife.size
    - lemon.size
    - microwave.size
    - toaster.size
    - dish_rack.size
    - coffee_machine.size
    - mug_tree.size
    - clearance
    - detours
