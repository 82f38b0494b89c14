format: simgen.task/1
instruction: reach the red box
scene:
  objects:
    - id: box
      category: box
      color: red
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: reached, args: [box]}
paraphrases:
  - I need you to reach for the red box
  - reach for the red box
  - I need you to approach the red box
  - move the gripper to the red box
  - I need you to move the gripper to the red box
  - please reach the red box
  - approach the red box
plan:
  - {skill: reach, args: [box]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: b65527d10abb8788
  chosen: [box.size, box.region, clearance, detours]
