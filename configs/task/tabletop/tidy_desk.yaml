format: simgen.task/1
instruction: in an office, put the pen in the pen holder, the phone in the tray and the book in the caddy, then turn off the lamp
scene:
  setting: office
  objects:
    - id: pen
      category: pen
      size: [0.125, 0.016, 0.016]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: pen_holder
      category: pen_holder
      size: [0.062, 0.062, 0.08]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: phone
      category: phone
      size: [0.125, 0.062, 0.014]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: tray
      category: tray
      size: [0.28, 0.2, 0.032]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: book
      category: book
      size: [0.1, 0.03, 0.14]
      region:
        x: [0.152, 0.684]
        y: [-0.547, 0.38]
    - id: caddy
      category: caddy
      size: [0.22, 0.4, 0.06]
      region:
        x: [0.441, 0.661]
        y: [-0.38, -0.122]
        yaw: [2.4779, 3.3779]
    - id: lamp
      category: lamp
      size: [0.21, 0.11, 0.24]
      region:
        x: [0.441, 0.661]
        y: [0.106, 0.365]
        yaw: [2.8935, 3.7935]
    - id: box
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [-0.1875, -0.1875]
        y: [0.3876, 0.4036]
        yaw: [-0.15, 0.15]
    - id: computer_mouse
      category: computer_mouse
      size: [0.098, 0.056, 0.032]
      region:
        x: [-0.1875, -0.1875]
        y: [-0.4488, -0.4328]
        yaw: [1.4208, 1.7208]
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
    - id: monitor
      category: monitor
      size: [0.14, 0.42, 0.34]
      region:
        x: [-1.415, -1.415]
        y: [0.0247, 0.0407]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: bin
      category: bin
      size: [0.286, 0.221, 0.156]
      region:
        x: [-1.415, -1.415]
        y: [0.6312, 0.6472]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: coffee_machine
      category: coffee_machine
      size: [0.28, 0.19, 0.29]
      region:
        x: [-1.415, -1.415]
        y: [1.1084, 1.1244]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: mug_tree
      category: mug_tree
      size: [0.13, 0.12, 0.23]
      region:
        x: [-1.415, -1.415]
        y: [1.4031, 1.4191]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: battery
      category: battery
      size: [0.043, 0.043, 0.079]
      region:
        x: [-1.12, -1.12]
        y: [-0.1893, -0.1733]
        yaw: [-0.15, 0.15]
        z: -0.01
      fixed: true
    - id: candle
      category: candle
      size: [0.062, 0.062, 0.111]
      region:
        x: [-1.12, -1.12]
        y: [-0.0656, -0.0496]
        yaw: [-0.15, 0.15]
        z: -0.01
      fixed: true
    - id: stapler
      category: stapler
      size: [0.15, 0.042, 0.057]
      region:
        x: [-1.12, -1.12]
        y: [0.1407, 0.1567]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: keyboard
      category: keyboard
      size: [0.115, 0.3, 0.02]
      region:
        x: [-1.12, -1.12]
        y: [0.6201, 0.6361]
        yaw: [0.0, 0.0]
        z: -0.01
      fixed: true
    - id: apple
      category: apple
      size: [0.078, 0.078, 0.073]
      region:
        x: [-1.12, -1.12]
        y: [1.0752, 1.0912]
        yaw: [-0.15, 0.15]
        z: -0.01
      fixed: true
    - id: mug
      category: mug
      size: [0.101, 0.101, 0.111]
      region:
        x: [-1.12, -1.12]
        y: [1.4028, 1.4188]
        yaw: [1.4208, 1.7208]
        z: -0.01
      fixed: true
    - id: basket
      category: basket
      size: [0.351, 0.26, 0.104]
      region:
        x: [-0.1421, -0.1261]
        y: [1.415, 1.415]
        yaw: [-0.15, 0.15]
        z: -0.01
      fixed: true
    - id: coaster
      category: coaster
      size: [0.13, 0.13, 0.018]
      region:
        x: [-1.5, -1.5]
        y: [1.2046, 1.2206]
        yaw: [1.4208, 1.7208]
        z: 0.5
      fixed: true
    - id: cup
      category: cup
      size: [0.104, 0.104, 0.107]
      region:
        x: [-1.5, -1.5]
        y: [0.8879, 0.9039]
        yaw: [-0.15, 0.15]
        z: 0.84
      fixed: true
    - id: vase
      category: vase
      size: [0.117, 0.117, 0.208]
      region:
        x: [-1.5, -1.5]
        y: [1.3271, 1.3431]
        yaw: [-0.15, 0.15]
        z: 0.84
      fixed: true
  relations:
    - {predicate: turned_on, args: [lamp]}
  clearance: 0.055
goal:
  - {predicate: inside, args: [pen, pen_holder]}
  - {predicate: inside, args: [phone, tray]}
  - {predicate: inside, args: [book, caddy]}
  - {predicate: turned_off, args: [lamp]}
order:
  - {predicate: inside, args: [pen, pen_holder]}
  - {predicate: inside, args: [phone, tray]}
  - {predicate: inside, args: [book, caddy]}
  - {predicate: turned_off, args: [lamp]}
paraphrases:
  - In an office, move the pen into the pen holder, take the phone and set it inside the tray, pick up the book and put it inside the caddy. Then switch off the lamp.
  - In an office, put the pen in the pen holder, put the phone in the tray, pick up the book and put it in the caddy. After that, shut off the lamp.
  - In an office, put the pen in the pen holder, take the phone and set it in the tray, pick up the book and put it in the caddy. Then shut off the lamp.
  - in an office, move the pen into the pen holder, place the phone in the tray, pick the book up and place it inside the caddy and then turn off the lamp
  - In an office, grab the pen and place it in the pen holder, grab the phone and place it in the tray, set the book in the caddy. After that, shut off the lamp.
  - in an office, set the pen inside the pen holder, grab the phone and place it in the tray, grab the book and place it inside the caddy, then shut off the lamp
  - in an office, take the pen and set it inside the pen holder, place the phone in the tray, put the book in the caddy and then switch the lamp off
  - In an office, set the pen in the pen holder, move the phone into the tray, take the book and set it inside the caddy. After that, switch the lamp off.
  - in an office, take the pen and set it in the pen holder, put the phone in the tray, grab the book and place it inside the caddy and then turn the lamp off
  - In an office, take the pen and set it inside the pen holder, take the phone and set it inside the tray, pick up the book and put it in the caddy. Next, turn off the lamp.
  - in an office, take the pen and set it inside the pen holder, pick up the phone and put it in the tray, put the book inside the caddy and then switch the lamp off
  - In an office, pick up the pen and put it in the pen holder, pick the phone up and place it in the tray, pick up the book and put it inside the caddy. Next, shut off the lamp.
  - In an office, take the pen and set it in the pen holder, pick up the phone and put it in the tray, take the book and set it in the caddy. Next, turn off the lamp.
  - In an office, grab the pen and place it in the pen holder, put the phone in the tray, set the book inside the caddy. Next, switch off the lamp.
  - in an office, grab the pen and place it inside the pen holder, put the phone in the tray, grab the book and place it in the caddy and then turn off the lamp
plan:
  - {skill: pick, args: [pen]}
  - {skill: insert, args: [pen, pen_holder]}
  - {skill: pick, args: [phone]}
  - {skill: place, args: [phone, tray]}
  - {skill: pick, args: [book]}
  - {skill: place, args: [book, caddy]}
  - {skill: press, args: [lamp.switch]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 2
  seed: 0
  fingerprint: dfb2d7f64d46292a
  chosen:
    - pen.size
    - pen.region
    - pen_holder.size
    - pen_holder.region
    - phone.size
    - phone.region
    - tray.size
    - tray.region
    - book.size
    - book.region
    - caddy.size
    - caddy.region
    - lamp.size
    - lamp.region
    - box.size
    - computer_mouse.size
    - tape_roll.size
    - microwave.size
    - monitor.size
    - coffee_machine.size
    - mug_tree.size
    - keyboard.size
    - clearance
    - detours
