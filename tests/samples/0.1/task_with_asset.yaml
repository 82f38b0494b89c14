format: simgen.task/1
instruction: lift the spool
scene:
  objects:
    - id: spool
      category: spool@ea90a491
      size: [0.05, 0.05, 0.06]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
  assets:
    - name: spool
      notes:
        - z is taken to be up, since it is the usual axis, and it stands that way. Correct it with up=.
        - Its units are taken to be m, which makes it 0.06 m long. Correct it with units= or size=.
        - Its mass is taken to be 0.0787 kg, at 700 kg/m³. Correct it with mass=.
      color: gray
      affordances:
        low: [-0.025, -0.025, 0.0]
        high: [0.025, 0.025, 0.06]
        round: true
        grasps:
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [-0.7071, -0.7071, 0.0]
            width: 0.0483
            depth: 0.06
            rank: 0.72
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [-0.9659, -0.2588, 0.0]
            width: 0.0483
            depth: 0.06
            rank: 0.73
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [-0.866, -0.5, 0.0]
            width: 0.05
            depth: 0.06
            rank: 0.73
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [-0.7071, 0.7071, 0.0]
            width: 0.0483
            depth: 0.06
            rank: 0.75
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [0.0, -1.0, 0.0]
            width: 0.05
            depth: 0.06
            rank: 0.77
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [0.5, -0.866, 0.0]
            width: 0.05
            depth: 0.06
            rank: 0.78
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [-0.9659, 0.2588, 0.0]
            width: 0.0483
            depth: 0.06
            rank: 0.79
          - point: [0.0, 0.0, 0.06]
            approach: [0.0, 0.0, -1.0]
            across: [-1.0, 0.0, 0.0]
            width: 0.05
            depth: 0.06
            rank: 0.79
          - point: [0.0, 0.0, 0.0]
            approach: [0.0, 0.0, 1.0]
            across: [-0.7071, 0.7071, 0.0]
            width: 0.0483
            depth: 0.06
            rank: 0.72
          - point: [0.0, 0.0, 0.0]
            approach: [0.0, 0.0, 1.0]
            across: [-0.866, 0.5, 0.0]
            width: 0.05
            depth: 0.06
            rank: 0.73
          - point: [0.0171, -0.0171, 0.03]
            approach: [-0.7071, 0.7071, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [0.0171, -0.0171, 0.03]
            approach: [-0.7071, 0.7071, 0.0]
            across: [-0.7071, -0.7071, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 1.05
          - point: [0.0233, -0.0062, 0.03]
            approach: [-0.9659, 0.2588, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [0.0233, -0.0062, 0.03]
            approach: [-0.9659, 0.2588, 0.0]
            across: [-0.2588, -0.9659, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.87
          - point: [0.0233, 0.0063, 0.03]
            approach: [-0.9659, -0.2588, 0.0]
            across: [0.2588, -0.9659, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [0.0233, 0.0062, 0.03]
            approach: [-0.9659, -0.2588, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [0.0171, 0.0171, 0.03]
            approach: [-0.7071, -0.7071, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [0.0171, 0.0171, 0.03]
            approach: [-0.7071, -0.7071, 0.0]
            across: [0.7071, -0.7071, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.99
          - point: [0.0062, 0.0233, 0.03]
            approach: [-0.2588, -0.9659, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [0.0063, 0.0233, 0.03]
            approach: [-0.2588, -0.9659, 0.0]
            across: [0.9659, -0.2588, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.97
          - point: [-0.0062, 0.0233, 0.03]
            approach: [0.2588, -0.9659, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [-0.0062, 0.0233, 0.03]
            approach: [0.2588, -0.9659, 0.0]
            across: [0.9659, 0.2588, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.94
          - point: [-0.0171, 0.0171, 0.03]
            approach: [0.7071, -0.7071, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [-0.0171, 0.0171, 0.03]
            approach: [0.7071, -0.7071, 0.0]
            across: [0.7071, 0.7071, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.94
          - point: [-0.0233, 0.0062, 0.03]
            approach: [0.9659, -0.2588, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [-0.0233, 0.0062, 0.03]
            approach: [0.9659, -0.2588, 0.0]
            across: [0.2588, 0.9659, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 1.01
          - point: [-0.0233, -0.0062, 0.03]
            approach: [0.9659, 0.2588, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [-0.0233, -0.0062, 0.03]
            approach: [0.9659, 0.2588, 0.0]
            across: [-0.2588, 0.9659, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.99
          - point: [-0.0171, -0.0171, 0.03]
            approach: [0.7071, 0.7071, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [-0.0171, -0.0171, 0.03]
            approach: [0.7071, 0.7071, 0.0]
            across: [-0.7071, 0.7071, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.94
          - point: [-0.0062, -0.0233, 0.03]
            approach: [0.2588, 0.9659, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [-0.0062, -0.0233, 0.03]
            approach: [0.2588, 0.9659, 0.0]
            across: [-0.9659, 0.2588, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.95
          - point: [0.0062, -0.0233, 0.03]
            approach: [-0.2588, 0.9659, 0.0]
            across: [0.0, 0.0, 1.0]
            width: 0.06
            depth: 0.0483
            tilts: [0.0]
            rank: 0.86
          - point: [0.0062, -0.0233, 0.03]
            approach: [-0.2588, 0.9659, 0.0]
            across: [-0.9659, -0.2588, 0.0]
            width: 0.0483
            depth: 0.0483
            tilts: [0.0]
            rank: 0.92
        area:
          center: [0.0003, 0.0003, 0.06]
          half: [0.0236, 0.0236]
          round: true
      body:
        mass: 0.0787
        center: [0.0, 0.0, 0.03]
        gyration: [0.000449268, 0.000449268, 0.000298536, -0.0, -0.0, 0.0]
        color: [0.6, 0.6, 0.6, 1.0]
        vertices: eNrr/v7//2RmBoZHLAwM3Uhsm2////szMjCA+HK/EewjnBA69w9ELUgPAwNEHKQOl9jKT///g/Rs/Pf/P8h8GBukBsSH6YOxxd5D9MHsAYmD1ILcVcoBEQeZjU2MAQoKxBngYMIL/OIwMWR12NTDAACN5Gw2
        faces: eNp9kMkOwjAMRN20BUIRIP7/AzlwYBFLS0jwqGPJigS5vGi8jkVEFjK/dykFVJT2h95Ra8hIjswxfSBP1NdV3Yt6rPSec8Qx/NGP+t8pz8q98qrcKi9lfq3zA26UD2XjZmOXzJyamJvo+0MNcyf9B+6N3J65/g52r8L4SFo+emBv9I2MBzcHdQfnTeirY/9EH/B7o7e7cqBH3PypRN8Va8wH3pI9J8Yz75AZS86vzTJPFvsCiTvfcQ==
        hulls:
          - eNrr/v7//2RmBobcPxBa7vf///6MDAzo7EcsEAxidwP1ILOPcELUYuOv/PT/P8xsEF3Kgd2c42+x27uMj4HB5htEH0g/SD0yH6SWAQgKxBnAYMILCB9ZjFhxdDkQAADaeGE+
goal:
  - {predicate: lifted, args: [spool]}
paraphrases:
  - I need you to pick up the spool
  - pick up the spool
  - I need you to lift the spool up
  - raise the spool
  - I need you to pick the spool up
  - pick the spool up
  - raise the spool, please
  - please lift the spool
  - lift the spool up
plan:
  - {skill: pick, args: [spool]}
  - {skill: lift, args: [spool]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 1998376d39212b3e
  chosen: [spool.size, spool.region, clearance, detours]
