# Franka Emika Panda with the Franka Hand.
# Frames, joint ranges, speeds and torques are the maker's published figures. Link inertias are those identified by
# Gaz, Cognetti, Oliva, Robuffo Giordano and De Luca (2019). Armature, damping and all geometry are this project's own.
format: simgen.robot/1
name: panda
look: panda
home: [0.0, -0.4, 0.0, -2.2, 0.0, 1.8, 0.785398]
reach: [0.30, 0.76]
tool: {link: hand, pos: [0, 0, 0.1034]}
camera: {link: hand, pos: [0.06, 0, 0.035], quat: [0.0739, 0.7032, 0.7032, 0.0739]}
gripper:
  fingers: [left_finger, right_finger]
  stiffness: 8000
  squeeze: 0.005
  friction: 1.2  # rubber pads
  fingertip: 0.009
  depth: 0.037
links:
  - name: link0
    mass: 0.629769
    center: [-0.041018, -0.00014, 0.049974]
    inertia: [0.00315, 0.00388, 0.004285, 8.2904e-7, 0.00015, 8.2299e-6]
    layer: arm
    solids:
      - {shape: box, size: [0.11, 0.08, 0.07], pos: [-0.04, 0, 0.07]}
  - name: link1
    parent: link0
    pos: [0, 0, 0.333]
    mass: 4.970684
    center: [0.003875, 0.002081, -0.04762]
    inertia: [0.70337, 0.70661, 0.009117, -0.000139, 0.006772, 0.019169]
    joint: {name: joint1, range: [-2.8973, 2.8973], max_effort: 87, max_speed: 2.175,
            armature: 0.1, damping: 0.5, homing: 0.5}
    layer: arm
    solids:
      - {shape: capsule, size: [0.062, 0.07], pos: [0, 0, -0.09]}
  - name: link2
    parent: link1
    quat: [1, -1, 0, 0]
    mass: 0.646926
    center: [-0.003141, -0.02872, 0.003495]
    inertia: [0.007962, 0.02811, 0.025995, -0.003925, 0.010254, 0.000704]
    joint: {name: joint2, range: [-1.7628, 1.7628], max_effort: 87, max_speed: 2.175,
            armature: 0.1, damping: 0.5, homing: 0.3}
    layer: arm
    solids:
      - {shape: capsule, size: [0.06, 0.065]}
  - name: link3
    parent: link2
    pos: [0, -0.316, 0]
    quat: [1, 1, 0, 0]
    mass: 3.228604
    center: [0.027518, 0.039252, -0.066502]
    inertia: [0.037242, 0.036155, 0.01083, -0.004761, -0.011396, -0.012805]
    joint: {name: joint3, range: [-2.8973, 2.8973], max_effort: 87, max_speed: 2.175,
            armature: 0.1, damping: 0.5, homing: 1.5}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.06, 0.09], pos: [0, 0, -0.16]}
  - name: link4
    parent: link3
    pos: [0.0825, 0, 0]
    quat: [1, 1, 0, 0]
    mass: 3.587895
    center: [-0.05317, 0.104419, 0.027454]
    inertia: [0.025853, 0.019552, 0.028323, 0.007796, -0.001332, 0.008641]
    joint: {name: joint4, range: [-3.0718, -0.0698], max_effort: 87, max_speed: 2.175,
            armature: 0.1, damping: 0.5, homing: 0.3}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.057, 0.055]}
  - name: link5
    parent: link4
    pos: [-0.0825, 0.384, 0]
    quat: [1, -1, 0, 0]
    mass: 1.225946
    center: [-0.011953, 0.041065, -0.038437]
    inertia: [0.035549, 0.029474, 0.008627, -0.002117, -0.004037, 0.000229]
    joint: {name: joint5, range: [-2.8973, 2.8973], max_effort: 12, max_speed: 2.61,
            armature: 0.1, damping: 0.5, homing: 0.7, easy_range: [-1.2, 1.2]}  # further, and the wrist flips over
    layer: elbow
    solids:
      - {shape: capsule, size: [0.057, 0.045], pos: [0, 0, -0.255]}
      - {shape: capsule, size: [0.035, 0.07], pos: [0, 0.075, -0.09]}
      - {shape: capsule, size: [0.048, 0.04], pos: [0, 0.04, 0], quat: [1, 1, 0, 0]}
  - name: link6
    parent: link5
    quat: [1, 1, 0, 0]
    mass: 1.666555
    center: [0.060149, -0.014117, -0.010517]
    inertia: [0.001964, 0.004354, 0.005433, 0.000109, -0.001158, 0.000341]
    joint: {name: joint6, range: [-0.0175, 3.7525], max_effort: 12, max_speed: 2.61,
            armature: 0.1, damping: 0.5, homing: 0.2}
    solids:
      - {shape: capsule, size: [0.045, 0.025], pos: [0.088, 0.01, 0], quat: [1, 1, 0, 0]}
  - name: link7
    parent: link6
    pos: [0.088, 0, 0]
    quat: [1, 1, 0, 0]
    mass: 0.735522
    center: [0.010517, -0.004252, 0.061597]
    inertia: [0.012516, 0.010027, 0.004815, -0.000428, -0.001196, -0.000741]
    joint: {name: joint7, range: [-2.8973, 2.8973], max_effort: 12, max_speed: 2.61,
            armature: 0.1, damping: 0.5, homing: 0.3}
    solids:
      - {shape: sphere, size: [0.045], pos: [0, 0, 0.075]}
  - name: hand
    parent: link7
    pos: [0, 0, 0.107]
    quat: [0.9238795325, 0, 0, -0.3826834324]
    mass: 0.73
    center: [-0.01, 0, 0.03]
    inertia: [0.001, 0.0025, 0.0017, 0, 0, 0]
    solids:
      - {shape: box, size: [0.028, 0.1, 0.032], pos: [0, 0, 0.034]}
  # The hand's 70 N grasp is 35 N a finger. The armature stands for its geared drive, and the damping for its top speed.
  - name: left_finger
    parent: hand
    pos: [0, 0, 0.0584]
    mass: 0.015
    center: [0, 0.01, 0.025]
    inertia: [4.0e-6, 4.0e-6, 1.0e-6, 0, 0, 0]
    joint: {name: finger_joint1, type: slide, axis: [0, 1, 0], range: [0, 0.04], max_effort: 35, max_speed: 0.2,
            armature: 1.5, damping: 200}
    solids:
      - {shape: box, size: [0.009, 0.005, 0.012], pos: [0, 0.005, 0.042]}
      - {shape: box, size: [0.01, 0.009, 0.012], pos: [0, 0.014, 0.018]}
  - name: right_finger
    parent: hand
    pos: [0, 0, 0.0584]
    quat: [0, 0, 0, 1]
    mass: 0.015
    center: [0, 0.01, 0.025]
    inertia: [4.0e-6, 4.0e-6, 1.0e-6, 0, 0, 0]
    joint: {name: finger_joint2, type: slide, axis: [0, 1, 0], range: [0, 0.04], max_effort: 35, max_speed: 0.2,
            armature: 1.5, damping: 200}
    solids:
      - {shape: box, size: [0.009, 0.005, 0.012], pos: [0, 0.005, 0.042]}
      - {shape: box, size: [0.01, 0.009, 0.012], pos: [0, 0.014, 0.018]}
