format: simgen.task/1
instruction: in a workshop, put the screwdriver and the wrench in the toolbox and close it
scene:
  setting: workshop
  objects:
    - id: screwdriver
      category: screwdriver
      size: [0.16, 0.024, 0.024]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: wrench
      category: wrench
      size: [0.16, 0.042, 0.014]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: toolbox
      category: toolbox
      size: [0.19, 0.32, 0.1]
      region:
        x: [0.38, 0.6]
        y: [0.106, 0.365]
        yaw: [-1.5728, -0.6728]
    - id: battery
      category: battery
      size: [0.033, 0.033, 0.061]
      region:
        x: [-0.1875, -0.1875]
        y: [0.4519, 0.4679]
        yaw: [-0.15, 0.15]
    - id: cup
      category: cup
      size: [0.08, 0.08, 0.082]
      region:
        x: [-0.1875, -0.1875]
        y: [-0.6259, -0.6099]
        yaw: [-0.15, 0.15]
    - id: sponge
      category: sponge
      size: [0.088, 0.056, 0.03]
      region:
        x: [-0.0625, -0.0625]
        y: [0.5731, 0.5891]
        yaw: [1.4208, 1.7208]
    - id: basket
      category: basket
      size: [0.351, 0.26, 0.104]
      region:
        x: [-0.6938, -0.6778]
        y: [1.315, 1.315]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: tray
      category: tray
      size: [0.364, 0.26, 0.042]
      region:
        x: [-1.415, -1.415]
        y: [0.0511, 0.0671]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: caddy
      category: caddy
      size: [0.22, 0.4, 0.06]
      region:
        x: [-1.415, -1.415]
        y: [0.6426, 0.6586]
        yaw: [0.0, 0.0]
        z: 0.1
      fixed: true
    - id: vise
      category: vise
      size: [0.22, 0.1, 0.12]
      region:
        x: [-1.415, -1.415]
        y: [1.0476, 1.0636]
        yaw: [0.0, 0.0]
        z: 0.1
      fixed: true
    - id: lamp
      category: lamp
      size: [0.21, 0.11, 0.24]
      region:
        x: [-1.415, -1.415]
        y: [1.3585, 1.3745]
        yaw: [0.0, 0.0]
        z: 0.1
      fixed: true
    - id: ball
      category: ball
      size: [0.073, 0.073, 0.073]
      region:
        x: [-1.12, -1.12]
        y: [-0.1701, -0.1541]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: paint_can_2
      category: paint_can
      size: [0.13, 0.13, 0.13]
      region:
        x: [-1.12, -1.12]
        y: [0.0732, 0.0892]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: tape_roll
      category: tape_roll
      size: [0.081, 0.081, 0.034]
      region:
        x: [-1.12, -1.12]
        y: [0.2989, 0.3149]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: mug
      category: mug
      size: [0.101, 0.101, 0.111]
      region:
        x: [-1.12, -1.12]
        y: [0.5499, 0.5659]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: pen
      category: pen
      size: [0.163, 0.021, 0.021]
      region:
        x: [-1.12, -1.12]
        y: [0.9423, 0.9583]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: pen_holder
      category: pen_holder
      size: [0.081, 0.081, 0.104]
      region:
        x: [-1.12, -1.12]
        y: [1.1574, 1.1734]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: paint_can
      category: paint_can
      size: [0.13, 0.13, 0.13]
      region:
        x: [-1.12, -1.12]
        y: [1.4043, 1.4203]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: bin
      category: bin
      size: [0.286, 0.221, 0.156]
      region:
        x: [-0.0386, -0.0226]
        y: [1.415, 1.415]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: battery_2
      category: battery
      size: [0.043, 0.043, 0.079]
      region:
        x: [-0.0876, -0.0716]
        y: [1.12, 1.12]
        yaw: [-1.7208, -1.4208]
        z: 0.1
      fixed: true
    - id: jar
      category: jar
      size: [0.111, 0.111, 0.124]
      region:
        x: [-1.1632, -1.1472]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: box
      category: box
      size: [0.065, 0.065, 0.065]
      region:
        x: [-0.9332, -0.9172]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: bottle
      category: bottle
      size: [0.073, 0.073, 0.208]
      region:
        x: [-0.7469, -0.7309]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: can
      category: can
      size: [0.073, 0.073, 0.109]
      region:
        x: [-0.54, -0.524]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: squeeze_bottle
      category: squeeze_bottle
      size: [0.068, 0.068, 0.182]
      region:
        x: [-0.3683, -0.3523]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
goal:
  - {predicate: inside, args: [screwdriver, toolbox]}
  - {predicate: inside, args: [wrench, toolbox]}
  - {predicate: closed, args: [toolbox]}
paraphrases:
  - in a workshop, move the screwdriver and the wrench into the toolbox and make sure it is closed
  - in a workshop, place the screwdriver and the wrench inside the toolbox and make sure it is closed
  - in a workshop, place the screwdriver and the wrench in the toolbox and close it
  - in a workshop, set the screwdriver and the wrench in the toolbox and make sure it is closed
  - in a workshop, put the screwdriver and the wrench inside the toolbox and close it
  - in a workshop, put the screwdriver and the wrench in the toolbox and make sure it is closed
  - in a workshop, place the screwdriver and the wrench in the toolbox and shut it
  - in a workshop, place the screwdriver and the wrench in the toolbox and make sure it is closed
  - in a workshop, put the screwdriver and the wrench in the toolbox and shut it
  - in a workshop, set the screwdriver and the wrench in the toolbox and shut it
  - in a workshop, set the screwdriver and the wrench in the toolbox and close it
  - in a workshop, place the screwdriver and the wrench inside the toolbox and close it
  - in a workshop, move the screwdriver and the wrench into the toolbox and close it
  - in a workshop, place the screwdriver and the wrench inside the toolbox and shut it
  - in a workshop, put the screwdriver and the wrench inside the toolbox and make sure it is closed
plan:
  - {skill: open_lid, args: [toolbox.lid]}
  - {skill: pick, args: [wrench]}
  - {skill: place, args: [wrench, toolbox.interior]}
  - {skill: pick, args: [screwdriver]}
  - {skill: place, args: [screwdriver, toolbox.interior]}
  - {skill: close_lid, args: [toolbox.lid]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 6e5469c6210e1e56
  chosen:
    - screwdriver.size
    - screwdriver.region
    - wrench.size
    - wrench.region
    - toolbox.size
    - toolbox.region
    - battery.size
    - cup.size
    - sponge.size
    - caddy.size
    - vise.size
    - lamp.size
    - clearance
    - detours
