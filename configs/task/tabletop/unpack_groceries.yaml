format: simgen.task/1
instruction: take the ketchup, the can and the butter out of the basket and put them on the tray
scene:
  objects:
    - id: basket
      category: basket
      size: [0.375, 0.2778, 0.05]
      region:
        x: [0.271, 0.717]
        y: [-0.402, 0.402]
    - id: ketchup
      category: squeeze_bottle
      color: red
      size: [0.052, 0.052, 0.14]
    - {id: can, category: can, size: [0.056, 0.056, 0.084]}
    - {id: butter, category: packet, color: yellow, size: [0.085, 0.048, 0.028]}
    - id: tray
      category: tray
      size: [0.28, 0.2, 0.032]
      region:
        x: [0.271, 0.717]
        y: [-0.402, 0.402]
  relations:
    - {predicate: inside, args: [ketchup, basket]}
    - {predicate: inside, args: [can, basket]}
    - {predicate: inside, args: [butter, basket]}
goal:
  - {predicate: 'on', args: [ketchup, tray]}
  - {predicate: 'on', args: [can, tray]}
  - {predicate: 'on', args: [butter, tray]}
notes: ['''ketchup'' is modelled as a squeeze_bottle.', '''butter'' is modelled as a packet.']
paraphrases:
  - please take the ketchup, the can and the butter out of the basket and put them on the tray
  - lift the ketchup, the can and the butter out of the basket and place them on the tray
  - please move the ketchup, the can and the butter out of the basket onto the tray
  - move the ketchup, the can and the butter out of the basket onto the tray
  - lift the ketchup, the can and the butter out of the basket and place them on the tray, please
plan:
  - {skill: pick, args: [ketchup]}
  - {skill: place, args: [ketchup, tray]}
  - {skill: pick, args: [can]}
  - {skill: place, args: [can, tray]}
  - {skill: pick, args: [butter]}
  - {skill: place, args: [butter, tray]}
evidence:
  trials: 40
  successes: 38
  low: 0.835
  high: 0.986
  rounds: 3
  seed: 0
  fingerprint: cc239ea0fc6db100
  chosen:
    - basket.size
    - basket.region
    - ketchup.size
    - ketchup.region
    - can.size
    - can.region
    - butter.size
    - butter.region
    - tray.size
    - tray.region
    - clearance
    - detours
