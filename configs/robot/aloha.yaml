# ALOHA 2: two ViperX 300 arms that face each other across the work area.
# Frames, ranges, inertias and the distance between the arms are as in the model by Trossen Robotics and the ALOHA 2
# team. Torques are the Dynamixel servos' stall figures. Armature, damping and all geometry are this project's own.
format: simgen.robot/1
name: aloha
look: aloha
base: {footprints: [[0.4, 0.49, 0.125], [0.4, -0.49, 0.125]]}
reach: [0.25, 0.62]
object_scale: 0.85
arms:
  - &arm
    home: [0.0, -0.5, 0.3, 0.0, 1.7708, 0.0]
    reach: [0.2, 0.6]
    tool: {link: left_gripper, pos: [0.136, 0, 0], quat: [0, 1, 0, 1]}
    camera: {link: left_gripper, pos: [0.04, 0, 0.0825], quat: [0.5963, 0.38, -0.38, -0.5963]}
    gripper: &gripper
      fingers: [left_finger_a, left_finger_b]
      joints: [left_finger_a, left_finger_b]
      stroke:
        - {opening: 0, joints: [0, 0]}
        - {opening: 0.074, joints: [0.037, 0.037]}
      stiffness: 6000
      squeeze: 0.005
      friction: 1.2  # grip tape
      fingertip: 0.01
      depth: 0.06
  - <<: *arm
    tool: {link: right_gripper, pos: [0.136, 0, 0], quat: [0, 1, 0, 1]}
    camera: {link: right_gripper, pos: [0.04, 0, 0.0825], quat: [0.5963, 0.38, -0.38, -0.5963]}
    gripper: {<<: *gripper, fingers: [right_finger_a, right_finger_b], joints: [right_finger_a, right_finger_b]}
links:
  - {name: rig, mass: 1, inertia: [0.01, 0.01, 0.01, 0, 0, 0]}
  - &base
    name: left_base
    parent: rig
    pos: [0.4, 0.469, 0]
    quat: [1, 0, 0, -1]
    mass: 0.969034
    center: [-0.0534774, -0.000562575, 0.0205961]
    inertia: [0.0017, 0.00602, 0.00716, -4.71e-5, 8.41e-5, 3.85e-6]
    layer: arm
    solids:
      - {shape: box, size: [0.13, 0.075, 0.039], pos: [-0.055, 0, 0.039]}
  - &shoulder
    name: left_shoulder
    parent: left_base
    pos: [0, 0, 0.079]
    mass: 0.798614
    center: [0.000259233, 0, 0.0116129]
    inertia: [0.00114, 0.000939, 0.0012, 0, -5.96e-6, 0]
    joint: &waist {name: left_waist, range: [-3.1415, 3.1415], max_effort: 10.6, max_speed: 3.14,
                   armature: 0.1, damping: 0.5}
    layer: arm
    solids:
      - {shape: sphere, size: [0.055], pos: [0, 0, 0.025]}
  - &upper_arm
    name: left_upper_arm
    parent: left_shoulder
    pos: [0, 0, 0.04805]
    mass: 0.792592
    center: [0.0206949, 0, 0.226459]
    inertia: [0.00894, 0.00893, 0.000936, 0, -0.0012, 0]
    joint: &lift {name: left_shoulder, axis: [0, 1, 0], range: [-1.85, 1.2566], max_effort: 21.2, max_speed: 3.14,
                  armature: 0.2, damping: 0.5}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.11], pos: [0, 0, 0.17]}
  - &upper_forearm
    name: left_upper_forearm
    parent: left_upper_arm
    pos: [0.05955, 0, 0.3]
    mass: 0.322228
    center: [0.105723, 0, 0]
    inertia: [0.000152, 0.00134, 0.00144, -1.88e-5, -8.41e-6, 1.26e-6]
    joint: &elbow {name: left_elbow, axis: [0, 1, 0], range: [-1.7627, 1.6057], max_effort: 21.2, max_speed: 3.14,
                   armature: 0.2, damping: 0.5, easy_range: [-1.2, 1.6057]}  # it is straight at -1.37
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.025], quat: [1, 1, 0, 0]}
      - {shape: capsule, size: [0.024, 0.08], pos: [0.11, 0, 0], quat: [1, 0, 1, 0]}
  - &lower_forearm
    name: left_lower_forearm
    parent: left_upper_forearm
    pos: [0.2, 0, 0]
    mass: 0.414823
    center: [0.0513477, 0.00680462, 0]
    inertia: [0.000175, 0.000527, 0.000591, 8.53e-5, 0, 0]
    joint: &roll {name: left_forearm_roll, axis: [1, 0, 0], range: [-3.1415, 3.1415], max_effort: 10.6,
                  max_speed: 3.14, armature: 0.1, damping: 0.5, easy_range: [-1.5, 1.5]}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.04], pos: [0.055, 0.005, 0], quat: [1, 0, 1, 0]}
  - &wrist
    name: left_wrist
    parent: left_lower_forearm
    pos: [0.1, 0, 0]
    mass: 0.115395
    center: [0.046743, 0, 0.010565]
    inertia: [4.51e-5, 4.63e-5, 5.27e-5, 0, -4.2e-6, 0]
    joint: &pitch {name: left_wrist_angle, axis: [0, 1, 0], range: [-1.8675, 2.234], max_effort: 10.6,
                   max_speed: 3.14, armature: 0.1, damping: 0.5}
    solids:
      - {shape: capsule, size: [0.028, 0.015], pos: [0.035, 0, 0.005], quat: [1, 0, 1, 0]}
  - &hand
    name: left_gripper
    parent: left_wrist
    pos: [0.069744, 0, 0]
    mass: 0.673232
    center: [0.03, 0, 0.023]
    inertia: [0.00187, 0.00144, 0.00122, 0, 0, 0]
    joint: &twist {name: left_wrist_rotate, axis: [1, 0, 0], range: [-3.1415, 3.1415], max_effort: 4.1,
                   max_speed: 3.14, armature: 0.05, damping: 0.3}
    solids:
      - {shape: box, size: [0.013, 0.075, 0.022], pos: [0.044, 0, 0]}
      - {shape: capsule, size: [0.024, 0.038], pos: [0.014, 0, 0.05]}  # the motor and the camera
  - &finger
    name: left_finger_a
    parent: left_gripper
    pos: [0.056, 0, 0]
    quat: [0, 1, 0, 0]
    mass: 0.0863
    center: [0.028, 0.012, 0]
    inertia: [1.96e-5, 5.75e-5, 4.47e-5, 0, 0, 0]
    joint: &slide {name: left_finger_a, type: slide, axis: [0, 1, 0], range: [0, 0.037], max_effort: 30,
                   max_speed: 0.2, armature: 1.2, damping: 160}
    solids:
      - {shape: box, size: [0.016, 0.004, 0.008], pos: [0.074, 0.004, 0]}
      - {shape: box, size: [0.029, 0.008, 0.015], pos: [0.029, 0.013, 0]}
  - {<<: *finger, name: left_finger_b, quat: [1, 0, 0, 0], joint: {<<: *slide, name: left_finger_b}}

  - {<<: *base, name: right_base, pos: [0.4, -0.469, 0], quat: [1, 0, 0, 1]}
  - {<<: *shoulder, name: right_shoulder, parent: right_base, joint: {<<: *waist, name: right_waist}}
  - {<<: *upper_arm, name: right_upper_arm, parent: right_shoulder, joint: {<<: *lift, name: right_shoulder}}
  - {<<: *upper_forearm, name: right_upper_forearm, parent: right_upper_arm, joint: {<<: *elbow, name: right_elbow}}
  - <<: *lower_forearm
    name: right_lower_forearm
    parent: right_upper_forearm
    joint: {<<: *roll, name: right_forearm_roll}
  - {<<: *wrist, name: right_wrist, parent: right_lower_forearm, joint: {<<: *pitch, name: right_wrist_angle}}
  - {<<: *hand, name: right_gripper, parent: right_wrist, joint: {<<: *twist, name: right_wrist_rotate}}
  - {<<: *finger, name: right_finger_a, parent: right_gripper, joint: {<<: *slide, name: right_finger_a}}
  - <<: *finger
    name: right_finger_b
    parent: right_gripper
    quat: [1, 0, 0, 0]
    joint: {<<: *slide, name: right_finger_b}
