format: simgen.task/1
instruction: in a workshop, open the toolbox
scene:
  setting: workshop
  objects:
    - id: toolbox
      category: toolbox
      size: [0.19, 0.32, 0.1]
      region:
        x: [0.38, 0.6]
        y: [0.106, 0.365]
        yaw: [-1.5728, -0.6728]
    - id: bottle
      category: bottle
      size: [0.056, 0.056, 0.16]
      region:
        x: [-0.1875, -0.1875]
        y: [0.3873, 0.4033]
        yaw: [-0.15, 0.15]
    - id: cup
      category: cup
      size: [0.08, 0.08, 0.082]
      region:
        x: [-0.1875, -0.1875]
        y: [-0.444, -0.428]
        yaw: [-0.15, 0.15]
    - id: battery
      category: battery
      size: [0.033, 0.033, 0.061]
      region:
        x: [-0.0625, -0.0625]
        y: [0.4768, 0.4928]
        yaw: [-0.15, 0.15]
    - id: basket
      category: basket
      size: [0.351, 0.26, 0.104]
      region:
        x: [-0.7021, -0.6861]
        y: [1.315, 1.315]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: tray
      category: tray
      size: [0.364, 0.26, 0.042]
      region:
        x: [-1.415, -1.415]
        y: [-0.0347, -0.0187]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: caddy
      category: caddy
      size: [0.22, 0.4, 0.06]
      region:
        x: [-1.415, -1.415]
        y: [0.5131, 0.5291]
        yaw: [0.0, 0.0]
        z: 0.1
      fixed: true
    - id: lamp
      category: lamp
      size: [0.21, 0.11, 0.24]
      region:
        x: [-1.415, -1.415]
        y: [0.8956, 0.9116]
        yaw: [0.0, 0.0]
        z: 0.1
      fixed: true
    - id: hammer
      category: hammer
      size: [0.26, 0.099, 0.029]
      region:
        x: [-1.415, -1.415]
        y: [1.1829, 1.1989]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: vise
      category: vise
      size: [0.22, 0.1, 0.12]
      region:
        x: [-1.415, -1.415]
        y: [1.4726, 1.4886]
        yaw: [0.0, 0.0]
        z: 0.1
      fixed: true
    - id: tape_roll
      category: tape_roll
      size: [0.081, 0.081, 0.034]
      region:
        x: [-1.12, -1.12]
        y: [-0.2196, -0.2036]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: wrench
      category: wrench
      size: [0.208, 0.055, 0.018]
      region:
        x: [-1.12, -1.12]
        y: [0.0864, 0.1024]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: mug
      category: mug
      size: [0.101, 0.101, 0.111]
      region:
        x: [-1.12, -1.12]
        y: [0.4727, 0.4887]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: pen
      category: pen
      size: [0.163, 0.021, 0.021]
      region:
        x: [-1.12, -1.12]
        y: [0.793, 0.809]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: sponge
      category: sponge
      size: [0.114, 0.073, 0.039]
      region:
        x: [-1.12, -1.12]
        y: [1.0306, 1.0466]
        yaw: [1.4208, 1.7208]
        z: 0.1
      fixed: true
    - id: can
      category: can
      size: [0.073, 0.073, 0.109]
      region:
        x: [-1.12, -1.12]
        y: [1.2142, 1.2302]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: jar
      category: jar
      size: [0.111, 0.111, 0.124]
      region:
        x: [-1.12, -1.12]
        y: [1.4344, 1.4504]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: bin
      category: bin
      size: [0.286, 0.221, 0.156]
      region:
        x: [-0.0549, -0.0389]
        y: [1.415, 1.415]
        yaw: [-0.15, 0.15]
        z: 0.1
      fixed: true
    - id: paint_can
      category: paint_can
      size: [0.13, 0.13, 0.13]
      region:
        x: [-0.1633, -0.1473]
        y: [1.12, 1.12]
        yaw: [-1.7208, -1.4208]
        z: 0.1
      fixed: true
    - id: jar_2
      category: jar
      size: [0.111, 0.111, 0.124]
      region:
        x: [0.1132, 0.1292]
        y: [1.12, 1.12]
        yaw: [-1.7208, -1.4208]
        z: 0.1
      fixed: true
    - id: pen_holder
      category: pen_holder
      size: [0.081, 0.081, 0.104]
      region:
        x: [-1.2523, -1.2363]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: ball
      category: ball
      size: [0.073, 0.073, 0.073]
      region:
        x: [-1.0878, -1.0718]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: squeeze_bottle
      category: squeeze_bottle
      size: [0.068, 0.068, 0.182]
      region:
        x: [-0.9102, -0.8942]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: box
      category: box
      size: [0.065, 0.065, 0.065]
      region:
        x: [-0.6932, -0.6772]
        y: [1.5, 1.5]
        yaw: [-1.7208, -1.4208]
        z: 0.62
      fixed: true
    - id: screwdriver
      category: screwdriver
      size: [0.208, 0.031, 0.031]
      region:
        x: [-0.2982, -0.2822]
        y: [1.5, 1.5]
        yaw: [-0.15, 0.15]
        z: 0.62
      fixed: true
goal:
  - {predicate: open, args: [toolbox]}
paraphrases: ['in a workshop, open the toolbox up', 'in a workshop, make sure the toolbox is open']
plan:
  - {skill: open_lid, args: [toolbox.lid]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: f4ade8e9b7e637d4
  chosen:
    - toolbox.size
    - toolbox.region
    - bottle.size
    - cup.size
    - battery.size
    - caddy.size
    - lamp.size
    - vise.size
    - clearance
    - detours
