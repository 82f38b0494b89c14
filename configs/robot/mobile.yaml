# A holonomic base with a Kinova Gen3 and an 85 mm parallel gripper.
# The chassis' size and mass and the arm's frames, inertias, ranges and torques are as in the TidyBot++ model (Wu and
# others, 2024), and the joints' speeds are Kinova's. TidyBot's arm stands 0.335 m above the floor. This one stands on a
# column, 0.70 m up and 0.15 m forward, to serve tables and worktops. Armature, damping and all geometry are this
# project's own.
format: simgen.robot/1
name: mobile
look: mobile
base: {kind: wheeled, footprints: [[0, 0, 0.341]]}
home: [0.0, 0.0, 0.0, 1.52, 0.0, 1.6216, -1.5708]
reach: [0.48, 0.86]
tool: {link: hand, pos: [0, 0, 0.14]}
camera: {link: hand, pos: [0.055, 0, 0.05], quat: [0.0984, 0.7002, 0.7002, 0.0984]}
gripper:
  fingers: [left_finger, right_finger]
  stiffness: 8000
  squeeze: 0.005
  friction: 1.2  # rubber pads
  fingertip: 0.01
  depth: 0.05
links:
  - name: chassis
    mass: 58
    center: [0, 0, 0.15]
    inertia: [1.6, 1.6, 2.3, 0, 0, 0]
    layer: body
    solids:
      - {shape: box, size: [0.24, 0.24, 0.15], pos: [0, 0, 0.177]}
  - name: column
    parent: chassis
    pos: [0.15, 0, 0.325]
    mass: 2
    center: [0, 0, 0.19]
    inertia: [0.026, 0.026, 0.005, 0, 0, 0]
    layer: body
    solids:
      - {shape: box, size: [0.06, 0.06, 0.187], pos: [0, 0, 0.188]}
  - name: base_link
    parent: column
    pos: [0, 0, 0.375]
    mass: 1.697
    center: [-0.000648, -0.000166, 0.084487]
    inertia: [0.004622, 0.004495, 0.002079, 9.0e-6, 6.0e-5, 9.0e-6]
    layer: arm
    solids:
      - {shape: capsule, size: [0.046, 0.07], pos: [0, 0, 0.09]}
  - name: shoulder_link
    parent: base_link
    pos: [0, 0, 0.15643]
    quat: [0, 1, 0, 0]
    mass: 1.3773
    center: [-2.3e-5, -0.010364, -0.07336]
    inertia: [0.00457, 0.004831, 0.001409, 1.0e-6, 2.0e-6, 0.000448]
    joint: &large {name: joint_1, range: [-6.2831, 6.2831], max_effort: 105, max_speed: 1.39,
                   armature: 0.1, damping: 0.5, homing: 0.5}
    layer: arm
    solids:
      - {shape: capsule, size: [0.05, 0.05], pos: [0, 0, -0.078]}
  - name: half_arm_1_link
    parent: shoulder_link
    pos: [0, 0.005375, -0.12838]
    quat: [1, 1, 0, 0]
    mass: 1.1636
    center: [-4.4e-5, -0.09958, -0.013278]
    inertia: [0.011088, 0.001072, 0.011255, 5.0e-6, 0, -0.000691]
    joint: {<<: *large, name: joint_2, range: [-2.24, 2.24], homing: 0.3}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.046, 0.16], pos: [0, -0.24, -0.006], quat: [1, 1, 0, 0]}
  - name: half_arm_2_link
    parent: half_arm_1_link
    pos: [0, -0.21038, -0.006375]
    quat: [1, -1, 0, 0]
    mass: 1.1636
    center: [-4.4e-5, -0.006641, -0.117892]
    inertia: [0.010932, 0.011127, 0.001043, 0, -7.0e-6, 0.000606]
    joint: {<<: *large, name: joint_3, homing: 1.5, easy_range: [-1.6, 1.6]}
    layer: elbow
    solids:
      - {shape: sphere, size: [0.054], pos: [0, 0, -0.21]}
  - name: forearm_link
    parent: half_arm_2_link
    pos: [0, 0.006375, -0.21038]
    quat: [1, 1, 0, 0]
    mass: 0.9302
    center: [-1.8e-5, -0.075478, -0.015006]
    inertia: [0.008147, 0.000631, 0.008316, -1.0e-6, 0, -0.0005]
    joint: {<<: *large, name: joint_4, range: [-2.57, 2.57], homing: 0.3, easy_range: [0.3, 2.57]}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.04, 0.09], pos: [0, -0.12, -0.01], quat: [1, 1, 0, 0]}
  - name: spherical_wrist_1_link
    parent: forearm_link
    pos: [0, -0.20843, -0.006375]
    quat: [1, -1, 0, 0]
    mass: 0.6781
    center: [1.0e-6, -0.009432, -0.063883]
    inertia: [0.001596, 0.001607, 0.000399, 0, 0, 0.000256]
    joint: &small {name: joint_5, range: [-6.2831, 6.2831], max_effort: 52, max_speed: 1.22,
                   armature: 0.1, damping: 0.5, homing: 0.7, easy_range: [-1.2, 1.2]}  # further, and the wrist flips
    layer: elbow
    solids:
      - {shape: capsule, size: [0.042, 0.04], pos: [0, -0.005, -0.065]}
  - name: spherical_wrist_2_link
    parent: spherical_wrist_1_link
    pos: [0, 0.00017505, -0.10593]
    quat: [1, 1, 0, 0]
    mass: 0.6781
    center: [1.0e-6, -0.045483, -0.00965]
    inertia: [0.001641, 0.00041, 0.001641, 0, 0, -0.000278]
    joint: {<<: *small, name: joint_6, range: [-2.09, 2.09], homing: 0.2, easy_range: null}
    solids:
      - {shape: capsule, size: [0.04, 0.06], pos: [0, -0.075, -0.003], quat: [1, 1, 0, 0]}
  - name: bracelet_link
    parent: spherical_wrist_2_link
    pos: [0, -0.10593, -0.00017505]
    quat: [1, -1, 0, 0]
    mass: 0.5
    center: [0.000281, 0.011402, -0.029798]
    inertia: [0.000587, 0.000369, 0.000609, 3.0e-6, 3.0e-6, -0.000118]
    joint: {<<: *small, name: joint_7, homing: 0.3, easy_range: null}
  - name: hand
    parent: bracelet_link
    pos: [0, 0, -0.0615]
    quat: [0, -1, 1, 0]
    mass: 0.8
    center: [0, 0, 0.04]
    inertia: [0.0011, 0.0009, 0.0007, 0, 0, 0]
    solids:
      - {shape: capsule, size: [0.0375, 0.015], pos: [0, 0, 0.02]}
      - {shape: box, size: [0.02, 0.062, 0.018], pos: [0, 0, 0.072]}
  # The armature stands for a geared drive, and the damping for its top speed.
  - &finger
    name: left_finger
    parent: hand
    pos: [0, 0, 0.09]
    mass: 0.05
    center: [0, 0.01, 0.025]
    inertia: [1.7e-5, 1.7e-5, 4.0e-6, 0, 0, 0]
    joint: &slide {name: left_finger_joint, type: slide, axis: [0, 1, 0], range: [0, 0.0425], max_effort: 40,
                   max_speed: 0.2, armature: 1.5, damping: 220}
    solids:
      - {shape: box, size: [0.011, 0.005, 0.018], pos: [0, 0.005, 0.042]}
      - {shape: box, size: [0.012, 0.008, 0.012], pos: [0, 0.013, 0.012]}
  - {<<: *finger, name: right_finger, quat: [0, 0, 0, 1], joint: {<<: *slide, name: right_finger_joint}}
