format: simgen.task/1
instruction: turn on the lamp
scene:
  objects:
    - id: lamp
      category: lamp
      size: [0.21, 0.11, 0.24]
      region:
        x: [0.484, 0.704]
        y: [0.12, 0.379]
        yaw: [2.8935, 3.7935]
goal:
  - {predicate: turned_on, args: [lamp]}
paraphrases:
  - I need you to switch on the lamp
  - switch on the lamp
  - I need you to activate the lamp
  - turn the lamp on
  - I need you to switch the lamp on
  - switch the lamp on
  - turn the lamp on, please
  - please turn on the lamp
  - activate the lamp
plan:
  - {skill: press, args: [lamp.switch]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 2
  seed: 0
  fingerprint: 443d04de9c2c6b03
  chosen: [lamp.size, lamp.region, clearance, detours]
