# Universal Robots UR5e with an 85 mm parallel gripper.
# Frames, joint ranges, speeds and torques are the maker's published figures, with the frames and inertias as in
# robosuite's model. The gripper has a Robotiq 2F-85's stroke and mass. Armature, damping and all geometry are this
# project's own.
format: simgen.robot/1
name: ur5e
look: ur5e
home: [-0.3, -1.72, 1.75, -1.6008, -1.5708, -0.3]
reach: [0.32, 0.78]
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
  - name: base
    mass: 4.0
    center: [0, 0, 0.045]
    inertia: [0.00443, 0.00443, 0.0072, 0, 0, 0]
    layer: arm
    solids:
      - {shape: capsule, size: [0.068, 0.03], pos: [0, 0, 0.06]}
  - name: shoulder_link
    parent: base
    pos: [0, 0, 0.163]
    mass: 3.7
    inertia: [0.0102675, 0.0102675, 0.00666, 0, 0, 0]
    joint: {name: shoulder_pan_joint, range: [-6.2831, 6.2831], max_effort: 150, max_speed: 3.14,
            armature: 0.1, damping: 0.5, easy_range: [-3.0, 3.0]}
    layer: arm
    solids:
      - {shape: capsule, size: [0.062, 0.07], pos: [0, 0.07, 0], quat: [1, 1, 0, 0]}
  - name: upper_arm_link
    parent: shoulder_link
    pos: [0, 0.138, 0]
    quat: [1, 0, 1, 0]
    mass: 8.393
    center: [0, 0, 0.2125]
    inertia: [0.133886, 0.133886, 0.0151074, 0, 0, 0]
    joint: {name: shoulder_lift_joint, axis: [0, 1, 0], range: [-6.2831, 6.2831], max_effort: 150, max_speed: 3.14,
            armature: 0.1, damping: 0.5, easy_range: [-3.0, 0.0]}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.055, 0.17], pos: [0, 0, 0.26]}
  - name: forearm_link
    parent: upper_arm_link
    pos: [0, -0.131, 0.425]
    mass: 2.275
    center: [0, 0, 0.196]
    inertia: [0.0311796, 0.0311796, 0.004095, 0, 0, 0]
    joint: {name: elbow_joint, axis: [0, 1, 0], range: [-3.1415, 3.1415], max_effort: 150, max_speed: 3.14,
            armature: 0.1, damping: 0.5, easy_range: [0.5, 2.5]}  # the elbow stays up
    layer: elbow
    solids:
      - {shape: capsule, size: [0.058, 0.04], pos: [0, 0.05, 0], quat: [1, 1, 0, 0]}
      - {shape: capsule, size: [0.043, 0.19], pos: [0, 0, 0.2]}
  - name: wrist_1_link
    parent: forearm_link
    pos: [0, 0, 0.392]
    quat: [1, 0, 1, 0]
    mass: 1.219
    center: [0, 0.127, 0]
    inertia: [0.0025599, 0.0025599, 0.0021942, 0, 0, 0]
    joint: {name: wrist_1_joint, axis: [0, 1, 0], range: [-6.2831, 6.2831], max_effort: 28, max_speed: 3.14,
            armature: 0.1, damping: 0.5, easy_range: [-3.6, 0.6]}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.04, 0.035], pos: [0, 0.127, 0.015]}
  - name: wrist_2_link
    parent: wrist_1_link
    pos: [0, 0.127, 0]
    mass: 1.219
    center: [0, 0, 0.1]
    inertia: [0.0025599, 0.0025599, 0.0021942, 0, 0, 0]
    joint: {name: wrist_2_joint, range: [-6.2831, 6.2831], max_effort: 28, max_speed: 3.14,
            armature: 0.1, damping: 0.5, easy_range: [-2.6, -0.55]}  # further, and two wrist axes line up
    solids:
      - {shape: capsule, size: [0.04, 0.045], pos: [0, 0.025, 0.1], quat: [1, 1, 0, 0]}
  - name: wrist_3_link
    parent: wrist_2_link
    pos: [0, 0, 0.1]
    mass: 0.1889
    center: [0, 0.0771683, 0]
    inertia: [9.90863e-5, 0.000132134, 9.90863e-5, 0, 0, 0]
    joint: {name: wrist_3_joint, axis: [0, 1, 0], range: [-6.2831, 6.2831], max_effort: 28, max_speed: 3.14,
            armature: 0.1, damping: 0.5}
  - name: hand
    parent: wrist_3_link
    pos: [0, 0.1, 0]
    quat: [1, -1, -1, -1]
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
