format: simgen.task/1
instruction: put the mug in the microwave, close it and turn it on, then put the apple on the plate
scene:
  objects:
    - id: mug
      category: mug
      size: [0.078, 0.078, 0.085]
      region:
        x: [0.304, 0.639]
        y: [-0.46, -0.041]
    - id: microwave
      category: microwave
      size: [0.3, 0.42, 0.3]
      region:
        x: [0.593, 0.813]
        y: [0.41, 0.631]
        yaw: [-2.55, -1.95]
    - id: apple
      category: apple
      size: [0.06, 0.06, 0.056]
      region:
        x: [0.304, 0.639]
        y: [-0.46, -0.041]
    - id: plate
      category: plate
      size: [0.18, 0.18, 0.025]
      region:
        x: [0.304, 0.639]
        y: [-0.46, -0.041]
goal:
  - {predicate: inside, args: [mug, microwave]}
  - {predicate: closed, args: [microwave]}
  - {predicate: turned_on, args: [microwave]}
  - {predicate: 'on', args: [apple, plate]}
order:
  - {predicate: inside, args: [mug, microwave]}
  - {predicate: closed, args: [microwave]}
  - {predicate: turned_on, args: [microwave]}
  - {predicate: 'on', args: [apple, plate]}
paraphrases:
  - Move the mug into the microwave, shut it, activate it. Then put the apple on the plate.
  - Pick up the mug and put it in the microwave, shut it, turn it on. After that, move the apple onto the plate.
  - Pick the mug up and place it in the microwave, shut it, switch it on. Next, set the apple on the plate.
  - Put the mug in the microwave, close it, activate it. Then take the apple and set it on the plate.
  - Place the mug in the microwave, close it, switch it on. Next, move the apple onto the plate.
  - Move the mug into the microwave, close it, activate it. Then place the apple on the plate.
  - Put the mug in the microwave, close it, activate it. Next, pick up the apple and put it on top of the plate.
  - could you place the mug in the microwave, make sure it is closed, switch it on and then put the apple on top of the plate?
  - Grab the mug and place it in the microwave, close it, turn it on. After that, place the apple on top of the plate.
  - could you pick up the mug and put it in the microwave, shut it, activate it and then take the apple and set it on the plate?
  - put the mug in the microwave, shut it, activate it and then place the apple on the plate, please
  - Put the mug inside the microwave, shut it, turn it on. After that, pick up the apple and put it on the plate.
  - Move the mug into the microwave, close it, switch it on. After that, pick the apple up and place it on top of the plate.
  - Place the mug in the microwave, make sure it is closed, switch it on. Then move the apple onto the plate.
  - Put the mug in the microwave, close it, activate it. After that, pick up the apple and put it on the plate.
plan:
  - {skill: open_door, args: [microwave.door]}
  - {skill: pick, args: [mug]}
  - {skill: place, args: [mug, microwave.interior]}
  - {skill: close_door, args: [microwave.door]}
  - {skill: press, args: [microwave.button]}
  - {skill: pick, args: [apple]}
  - {skill: place, args: [apple, plate]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 1
  seed: 0
  fingerprint: 76874a8115affa13
  chosen:
    - mug.size
    - mug.region
    - microwave.size
    - microwave.region
    - apple.size
    - apple.region
    - plate.size
    - plate.region
    - clearance
    - detours
