format: simgen.task/1
instruction: in an office, put the book in the left compartment of the caddy
scene:
  setting: office
  objects:
    - id: book
      category: book
      size: [0.1, 0.03, 0.14]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: caddy
      category: caddy
      size: [0.22, 0.4, 0.06]
      region:
        x: [0.441, 0.661]
        y: [0.106, 0.365]
        yaw: [2.8935, 3.7935]
    - id: plant
      category: plant
      size: [0.062, 0.062, 0.085]
      region:
        x: [-0.1875, -0.1875]
        y: [0.389, 0.405]
        yaw: [-0.15, 0.15]
    - id: box
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [-0.1875, -0.1875]
        y: [-0.4395, -0.4235]
        yaw: [-0.15, 0.15]
    - id: tape_roll
      category: tape_roll
      size: [0.062, 0.062, 0.026]
      region:
        x: [-0.0625, -0.0625]
        y: [0.4785, 0.4945]
        yaw: [-0.15, 0.15]
    - id: microwave
      category: microwave
      size: [0.3, 0.42, 0.3]
      region:
        x: [-0.7042, -0.6882]
        y: [1.315, 1.315]
        yaw: [-1.5708, -1.5708]
        z: -0.01
      fixed: true
    - id: bin
      category: bin
      size: [0.286, 0.221, 0.156]
      region:
        x: [-1.415, -1.415]
        y: [-0.1012, -0.0852]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: monitor
      category: monitor
      size: [0.14, 0.42, 0.34]
      region:
        x: [-1.415, -1.415]
        y: [0.3722, 0.3882]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: lamp
      category: lamp
      size: [0.21, 0.11, 0.24]
      region:
        x: [-1.415, -1.415]
        y: [0.7274, 0.7434]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: tray
      category: tray
      size: [0.364, 0.26, 0.042]
      region:
        x: [-1.415, -1.415]
        y: [1.0682, 1.0842]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: coffee_machine
      category: coffee_machine
      size: [0.28, 0.19, 0.29]
      region:
        x: [-1.415, -1.415]
        y: [1.4558, 1.4718]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: candle
      category: candle
      size: [0.062, 0.062, 0.111]
      region:
        x: [-1.12, -1.12]
        y: [-0.2287, -0.2127]
        yaw: [-0.15, 0.15]
        z: -0.01
      fixed: true
    - id: computer_mouse
      category: computer_mouse
      size: [0.127, 0.073, 0.042]
      region:
        x: [-1.12, -1.12]
        y: [0.0304, 0.0464]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: phone
      category: phone
      size: [0.163, 0.081, 0.018]
      region:
        x: [-1.12, -1.12]
        y: [0.3648, 0.3808]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: pen
      category: pen
      size: [0.163, 0.021, 0.021]
      region:
        x: [-1.12, -1.12]
        y: [0.6742, 0.6902]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: mug
      category: mug
      size: [0.101, 0.101, 0.111]
      region:
        x: [-1.12, -1.12]
        y: [0.9598, 0.9758]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: keyboard
      category: keyboard
      size: [0.115, 0.3, 0.02]
      region:
        x: [-1.12, -1.12]
        y: [1.3217, 1.3377]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: basket
      category: basket
      size: [0.351, 0.26, 0.104]
      region:
        x: [0.0107, 0.0267]
        y: [1.415, 1.415]
        yaw: [-0.15, 0.15]
        z: -0.01
      fixed: true
    - id: stapler
      category: stapler
      size: [0.15, 0.042, 0.057]
      region:
        x: [-0.1927, -0.1767]
        y: [1.12, 1.12]
        yaw: [-0.15, 0.15]
        z: -0.01
      fixed: true
    - id: battery
      category: battery
      size: [0.043, 0.043, 0.079]
      region:
        x: [-1.5, -1.5]
        y: [0.7157, 0.7317]
        yaw: [-0.15, 0.15]
        z: 0.5
      fixed: true
    - id: apple
      category: apple
      size: [0.078, 0.078, 0.073]
      region:
        x: [-1.5, -1.5]
        y: [0.8639, 0.8799]
        yaw: [-0.15, 0.15]
        z: 0.5
      fixed: true
    - id: cup
      category: cup
      size: [0.104, 0.104, 0.107]
      region:
        x: [-1.5, -1.5]
        y: [1.1589, 1.1749]
        yaw: [-0.15, 0.15]
        z: 0.5
      fixed: true
    - id: mug_tree
      category: mug_tree
      size: [0.13, 0.12, 0.23]
      region:
        x: [-1.5, -1.5]
        y: [1.4136, 1.4296]
        yaw: [0.0, 0.0]
        z: 0.5
      fixed: true
    - id: vase
      category: vase
      size: [0.117, 0.117, 0.208]
      region:
        x: [-1.5, -1.5]
        y: [0.7769, 0.7929]
        yaw: [-0.15, 0.15]
        z: 0.84
      fixed: true
    - id: coaster
      category: coaster
      size: [0.13, 0.13, 0.018]
      region:
        x: [-1.5, -1.5]
        y: [1.1486, 1.1646]
        yaw: [1.4208, 1.7208]
        z: 0.84
      fixed: true
goal:
  - {predicate: inside, args: [book, caddy.left_compartment]}
paraphrases:
  - in an office, move the book into the left compartment of the caddy
  - in an office, pick up the book and put it inside the left compartment of the caddy
  - in an office, grab the book and place it in the left compartment of the caddy
  - in an office, place the book in the left compartment of the caddy
  - in an office, place the book inside the left compartment of the caddy
  - in an office, pick up the book and put it in the left compartment of the caddy
  - in an office, take the book and set it in the left compartment of the caddy
  - in an office, take the book and set it inside the left compartment of the caddy
  - in an office, pick the book up and place it inside the left compartment of the caddy
  - in an office, set the book in the left compartment of the caddy
  - in an office, pick the book up and place it in the left compartment of the caddy
  - in an office, grab the book and place it inside the left compartment of the caddy
  - in an office, set the book inside the left compartment of the caddy
  - in an office, put the book inside the left compartment of the caddy
  - in an office, pick up the book and put it inside the left compartment
plan:
  - {skill: pick, args: [book]}
  - {skill: place, args: [book, caddy.left_compartment]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: ffa7fbbc9812374a
  chosen:
    - book.size
    - book.region
    - caddy.size
    - caddy.region
    - plant.size
    - box.size
    - tape_roll.size
    - microwave.size
    - monitor.size
    - lamp.size
    - coffee_machine.size
    - keyboard.size
    - mug_tree.size
    - clearance
    - detours
