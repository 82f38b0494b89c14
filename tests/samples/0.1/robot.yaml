format: simgen.robot/1
name: test_arm
links:
  - name: base
    mass: 3.0
    center: [0.0, 0.0, 0.04]
    inertia: [0.005, 0.005, 0.005, 0.0, 0.0, 0.0]
    layer: arm
    solids:
      - {shape: box, size: [0.07, 0.07, 0.04], pos: [2.1e-05, 3.2e-05, 0.04]}
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNpjYGBg2MPEAAYuf///nwVlz/n//z+IToXStlBaA422RVMH03cPSitBjGNIgdKzofRhKH0DjT6Mpg6mL+0vxDwGItXD7L2H5i56+UeBGUI/+PP/P4g92GgAUC6frA==
        faces: eNrt0tsyQmEchnHJLqGQTYU21HT/N2NW2YsKZZcipuVZYx0848AV+E6e+f0P3/kSMz8vEXf2l//7d4/DMJzT7RMvyB94SR7jZfkNr8iveE1+xln5EW/IfZyT7/G23MO7cgcX5Bu8J1/jA/kSl+VzXJVP8ZHcwnU5wA052ssbRv9tyi2pkjC6f9F5eUIX5Xeakkc0LQ/pqvxCM/ITXZcHdFN+oFvyHd2RuzQv39Ki3Kb78hUtyRe0Ip/RQ/mE1uQmncZ7BvGO39JO71A=
  - name: l1
    parent: base
    pos: [0.0, 0.0, 0.08]
    mass: 0.4
    center: [0.0, 0.0, 0.05]
    inertia: [0.0005, 0.0005, 0.0005, 0.0, 0.0, 0.0]
    joint:
      name: j1
      range: [-3.0, 3.0]
      max_effort: 60.0
      max_speed: 2.0
      armature: 0.1
      damping: 0.0
    layer: arm
    solids:
      - {shape: capsule, size: [0.03, 0.032], pos: [9.0e-06, 2.0e-06, 0.05]}
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNpjYGBg0GFkAIMr//7/l4Wyr/3//x9E74XSa6H0YjR6LZo6mL6PUJofYhyDFpR2htLBUDoWjQ5GUwfT9/gfxDwGItXD7P2I5i56+ecFM4SW+PP/P4g92GgAMT2gdA==
        faces: eNrt0tsyQmEchnHJLqGQTYU21HT/N2NW2YsKZZcipuVZYx0848AV+E6e+f0P3/kSMz8vEXf2l//7d4/DMJzT7RMvyB94SR7jZfkNr8iveE1+xln5EW/IfZyT7/G23MO7cgcX5Bu8J1/jA/kSl+VzXJVP8ZHcwnU5wA052ssbRv9tyi2pkjC6f9F5eUIX5Xeakkc0LQ/pqvxCM/ITXZcHdFN+oFvyHd2RuzQv39Ki3Kb78hUtyRe0Ip/RQ/mE1uQmncZ7BvGO39JO71A=
  - name: l2
    parent: l1
    pos: [0.0, 0.0, 0.1]
    mass: 1.44
    center: [0.0, 0.0, 0.18]
    inertia: [0.0187624, 0.0187624, 0.0187624, 0.0, 0.0, 0.0]
    joint:
      name: j2
      axis: [0.0, 1.0, 0.0]
      range: [-2.0, 2.0]
      max_effort: 60.0
      max_speed: 2.0
      armature: 0.1
      damping: 0.0
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.162], pos: [9.0e-06, 2.0e-06, 0.18]}
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNpjYGBg0GFkAIMr//7/l4Wyr/3//x9E74XSa6H0YjR6LZo6mL6PUJofYhyDFpR2htLBUDoWjQ5GUwfT9/gfxDwGItXD7P2I5i56+UeAD0J/AGoEsQcbDQDt35+n
        faces: eNrt0tsyQmEchnHJLqGQTYU21HT/N2NW2YsKZZcipuVZYx0848AV+E6e+f0P3/kSMz8vEXf2l//7d4/DMJzT7RMvyB94SR7jZfkNr8iveE1+xln5EW/IfZyT7/G23MO7cgcX5Bu8J1/jA/kSl+VzXJVP8ZHcwnU5wA052ssbRv9tyi2pkjC6f9F5eUIX5Xeakkc0LQ/pqvxCM/ITXZcHdFN+oFvyHd2RuzQv39Ki3Kb78hUtyRe0Ip/RQ/mE1uQmncZ7BvGO39JO71A=
  - name: l3
    parent: l2
    pos: [0.0, 0.0, 0.36]
    mass: 0.8
    center: [0.0, 0.0, 0.1]
    inertia: [0.0033, 0.0033, 0.0033, 0.0, 0.0, 0.0]
    joint:
      name: j3
      axis: [0.0, 1.0, 0.0]
      range: [-2.6, 2.6]
      max_effort: 60.0
      max_speed: 2.0
      armature: 0.1
      damping: 0.0
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.082], pos: [9.0e-06, 2.0e-06, 0.1]}
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNpjYGBg0GFkAIMr//7/l4Wyr/3//x9E74XSa6H0YjR6LZo6mL6PUJofYhyDFpR2htLBUDoWjQ5GUwfT9/gfxDwGItXD7P2I5i56+ecCO4Q2+PH/P4g92GgAKqmgYA==
        faces: eNrt0tsyQmEchnHJLqGQTYU21HT/N2NW2YsKZZcipuVZYx0848AV+E6e+f0P3/kSMz8vEXf2l//7d4/DMJzT7RMvyB94SR7jZfkNr8iveE1+xln5EW/IfZyT7/G23MO7cgcX5Bu8J1/jA/kSl+VzXJVP8ZHcwnU5wA052ssbRv9tyi2pkjC6f9F5eUIX5Xeakkc0LQ/pqvxCM/ITXZcHdFN+oFvyHd2RuzQv39Ki3Kb78hUtyRe0Ip/RQ/mE1uQmncZ7BvGO39JO71A=
  - name: l4
    parent: l3
    pos: [0.0, 0.0, 0.2]
    mass: 0.48
    center: [0.0, 0.0, 0.06]
    inertia: [0.0007912, 0.0007912, 0.0007912, 0.0, 0.0, 0.0]
    joint:
      name: j4
      range: [-3.0, 3.0]
      max_effort: 60.0
      max_speed: 2.0
      armature: 0.1
      damping: 0.0
      easy_range: [-1.4, 1.4]
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.042], pos: [9.0e-06, 2.0e-06, 0.06]}
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNpjYGBg0GFkAIMr//7/l4Wyr/3//x9E74XSa6H0YjR6LZo6mL6PUJofYhyDFpR2htLBUDoWjQ5GUwfT9/gfxDwGItXD7P2I5i56+WcDC4QO+P3/P4g92GgAHzCgPQ==
        faces: eNrt0tsyQmEchnHJLqGQTYU21HT/N2NW2YsKZZcipuVZYx0848AV+E6e+f0P3/kSMz8vEXf2l//7d4/DMJzT7RMvyB94SR7jZfkNr8iveE1+xln5EW/IfZyT7/G23MO7cgcX5Bu8J1/jA/kSl+VzXJVP8ZHcwnU5wA052ssbRv9tyi2pkjC6f9F5eUIX5Xeakkc0LQ/pqvxCM/ITXZcHdFN+oFvyHd2RuzQv39Ki3Kb78hUtyRe0Ip/RQ/mE1uQmncZ7BvGO39JO71A=
  - name: l5
    parent: l4
    pos: [0.0, 0.0, 0.12]
    mass: 0.24
    center: [0.0, 0.0, 0.03]
    inertia: [0.0001864, 0.0001864, 0.0001864, 0.0, 0.0, 0.0]
    joint:
      name: j5
      axis: [0.0, 1.0, 0.0]
      range: [-2.1, 2.1]
      max_effort: 60.0
      max_speed: 2.0
      armature: 0.1
      damping: 0.0
    solids:
      - {shape: capsule, size: [0.03, 0.012], pos: [9.0e-06, 2.0e-06, 0.03]}
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNpjYGBg0GFkAIMr//7/l4Wyr/3//x9E74XSa6H0YjR6LZo6mL6PUJofYhyDFpR2htLBUDoWjQ5GUwfT9/gfxDwGItXD7P2I5i56+SeCCUKv+Pv/P4g92GgAAaqf4w==
        faces: eNrt0tsyQmEchnHJLqGQTYU21HT/N2NW2YsKZZcipuVZYx0848AV+E6e+f0P3/kSMz8vEXf2l//7d4/DMJzT7RMvyB94SR7jZfkNr8iveE1+xln5EW/IfZyT7/G23MO7cgcX5Bu8J1/jA/kSl+VzXJVP8ZHcwnU5wA052ssbRv9tyi2pkjC6f9F5eUIX5Xeakkc0LQ/pqvxCM/ITXZcHdFN+oFvyHd2RuzQv39Ki3Kb78hUtyRe0Ip/RQ/mE1uQmncZ7BvGO39JO71A=
  - name: l6
    parent: l5
    pos: [0.0, 0.0, 0.06]
    mass: 0.2
    center: [0.0, 0.0, 0.025]
    inertia: [0.00015, 0.00015, 0.00015, 0.0, 0.0, 0.0]
    joint:
      name: j6
      range: [-3.0, 3.0]
      max_effort: 60.0
      max_speed: 2.0
      armature: 0.1
      damping: 0.0
    solids:
      - shape: box
        size: [0.02, 0.045, 0.025]
        pos: [0.0, 0.0, 0.025]
        quat: [0.0, 0.0, 0.0, 1.0]
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNqz+P//PwMSmMDIgALK/kLkW5gh/Jo/qHy7f///fwHq4cFBAwAi9Bvi
        faces: eNpNjAEOwDAIAqVr+v/3dlsdZtekJgYQUBFxeZ/MbEZD9vhnmW+vboIvsqI7rQedl05lSt9gO/6JnOh0vMp8GiMz4A==
  - name: a
    parent: l6
    pos: [0.0, 0.0, 0.05]
    mass: 0.03
    center: [0.0, 0.005, 0.04]
    inertia: [1.0e-05, 1.0e-05, 1.0e-05, 0.0, 0.0, 0.0]
    joint:
      name: a
      type: slide
      axis: [0.0, 1.0, 0.0]
      range: [0.0, 0.035]
      max_effort: 30.0
      max_speed: 0.198
      armature: 1.2
      damping: 167.0
    solids:
      - shape: box
        size: [0.01, 0.005, 0.015]
        pos: [0.0, 0.005, 0.065]
        quat: [0.0, 0.0, 0.0, 1.0]
      - shape: box
        size: [0.01, 0.005, 0.0125]
        pos: [0.0, 0.005, 0.0125]
        quat: [0.0, 0.0, 0.0, 1.0]
      - shape: box
        size: [0.01, 0.0045, 0.0125]
        pos: [0.0, 0.0055, 0.0375]
        quat: [0.0, 0.0, 0.0, 1.0]
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNqb8///fwYkcIIBFcyByqfg4SswMzA8+IOdBgBb0xwP
        faces: eNpNjAEOwDAIAqVr+v/3dlsdZtekJgYQUBFxeZ/MbEZD9vhnmW+vboIvsqI7rQedl05lSt9gO/6JnOh0vMp8GiMz4A==
  - name: b
    parent: l6
    pos: [0.0, 0.0, 0.05]
    mass: 0.03
    center: [0.0, -0.005, 0.04]
    inertia: [1.0e-05, 1.0e-05, 1.0e-05, 0.0, 0.0, 0.0]
    joint:
      name: b
      type: slide
      axis: [0.0, -1.0, 0.0]
      range: [0.0, 0.035]
      max_effort: 30.0
      max_speed: 0.198
      armature: 1.2
      damping: 167.0
    solids:
      - shape: box
        size: [0.01, 0.005, 0.015]
        pos: [0.0, -0.005, 0.065]
        quat: [0.0, 0.0, 0.0, 1.0]
      - shape: box
        size: [0.01, 0.005, 0.0125]
        pos: [0.0, -0.005, 0.0125]
        quat: [0.0, 0.0, 0.0, 1.0]
      - shape: box
        size: [0.01, 0.0045, 0.0125]
        pos: [0.0, -0.0055, 0.0375]
        quat: [0.0, 0.0, 0.0, 1.0]
    covers:
      - color: [0.78, 0.79, 0.81, 1.0]
        vertices: eNqb8///fwYkcIIBFVhA5VOg/DlofBBQYGZgePDn/39sNADVnhgS
        faces: eNpNjAEOwDAIAqVr+v/3dlsdZtekJgYQUBFxeZ/MbEZD9vhnmW+vboIvsqI7rQedl05lSt9gO/6JnOh0vMp8GiMz4A==
arms:
  - home: [0.0, 0.1614, 1.6349, 0.0, 1.3453, 0.0]
    tool:
      link: l6
      pos: [0.0, 0.0, 0.12]
      quat: [0.0, 0.0, 0.0, 1.0]
    camera:
      link: l6
      pos: [-0.04, 0.0, 0.015]
      quat: [0.068025, 0.703827, -0.703827, -0.068025]
    gripper:
      fingers: [[b], [a]]
      joints: [b, a]
      stroke:
        - {opening: 0.0, joints: [0.0, 0.0]}
        - {opening: 0.07, joints: [0.035, 0.035]}
      stiffness: 6670.0
      squeeze: 0.005
      friction: 1.2
      fingertip: 0.01
      depth: 0.07
base:
  footprints: [[0.0, 0.0, 0.07]]
reach: [0.26, 0.64]
object_scale: 0.9
