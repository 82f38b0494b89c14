# The SO-101 follower arm: five joints, and one jaw that swings against a fixed one.
# Frames, ranges, inertias, armature and damping are as in TheRobotStudio's model. The torque is the STS3215 servo's,
# and the jaw gets half of it. All geometry is this project's own.
format: simgen.robot/1
name: so101
look: so101
base: {footprints: [[0.018, 0, 0.075]]}
home: [0.0, -0.5, 0.15, 1.3, 0.0487]
reach: [0.14, 0.31]
object_scale: 0.5
control: {position_step: 0.025}
tool: {link: gripper, pos: [-0.0079, 0, -0.096], quat: [0, 1, 1, 0]}
camera: {link: gripper, pos: [0, 0.045, -0.01], quat: [0.9763, -0.2164, 0, 0]}
gripper:
  fingers: [moving_jaw, fixed_jaw]
  joints: [gripper]
  stroke:
    - {opening: 0.0, joints: [-0.1745]}
    - {opening: 0.016, joints: [0.0], shift: [0, 0.008, 0]}
    - {opening: 0.036, joints: [0.3], shift: [0, 0.018, 0]}
    - {opening: 0.056, joints: [0.68], shift: [0, 0.028, 0]}
  stiffness: 25
  squeeze: 0.004
  friction: 1.2  # taped tips
  fingertip: 0.008
  depth: 0.028  # any deeper, and the open jaw leans over what it holds
links:
  - name: base
    mass: 0.147
    center: [0.0137179, -5.19711e-5, 0.0334843]
    inertia: [0.000114686, 0.000136117, 0.000130364, -4.59787e-7, 4.97151e-6, 9.75275e-8]
    layer: arm
    solids:
      - {shape: box, size: [0.045, 0.04, 0.034], pos: [0.015, 0, 0.034]}
  - name: shoulder
    parent: base
    pos: [0.0388353, 0, 0.0624]
    quat: [0, 0, 1, 0]
    mass: 0.100006
    center: [-0.0307604, -1.66727e-5, -0.0252713]
    inertia: [8.3759e-5, 8.10403e-5, 2.39783e-5, 7.55525e-8, -1.16342e-6, 1.54663e-7]
    joint: &servo {name: shoulder_pan, range: [-1.9198, 1.9198], max_effort: 2.94, max_speed: 4.7,
                   armature: 0.028, damping: 0.6}
    layer: arm
    solids:
      - {shape: box, size: [0.02, 0.024, 0.052], pos: [-0.028, 0, -0.01]}
  - name: upper_arm
    parent: shoulder
    pos: [-0.0303992, -0.0182778, -0.0542]
    quat: [1, -1, -1, -1]
    mass: 0.103
    center: [-0.0898471, -0.00838224, 0.0184089]
    inertia: [4.08002e-5, 0.000147318, 0.000142487, -1.97819e-5, -4.03016e-8, 8.97326e-9]
    joint: {<<: *servo, name: shoulder_lift, range: [-1.7453, 1.7453]}
    layer: elbow
    solids:
      - {shape: box, size: [0.068, 0.012, 0.03], pos: [-0.06, 0, 0.02]}
  - name: lower_arm
    parent: upper_arm
    pos: [-0.11257, -0.028, 0]
    quat: [1, 0, 0, 1]
    mass: 0.104
    center: [-0.0980701, 0.00324376, 0.0182831]
    inertia: [2.87438e-5, 0.000159844, 0.00014529, 7.41152e-6, 1.26409e-6, -4.90188e-8]
    joint: {<<: *servo, name: elbow_flex, range: [-1.69, 1.69]}
    layer: elbow
    solids:
      - {shape: box, size: [0.078, 0.014, 0.03], pos: [-0.066, 0.002, 0.02]}
  - name: wrist
    parent: lower_arm
    pos: [-0.1349, 0.0052, 0]
    quat: [1, 0, 0, -1]
    mass: 0.079
    center: [-0.000103312, -0.0386143, 0.0281156]
    inertia: [3.68263e-5, 2.5391e-5, 2.1e-5, 1.7893e-8, -5.28128e-8, 3.6412e-6]
    joint: {<<: *servo, name: wrist_flex, range: [-1.658, 1.658]}
    solids:
      - {shape: box, size: [0.016, 0.035, 0.03], pos: [0, -0.026, 0.022]}
  - name: gripper
    parent: wrist
    pos: [0, -0.0611, 0.0181]
    quat: [0.0172091, -0.0172091, 0.706897, 0.706897]
    mass: 0.077
    center: [0.00283, 0.00028, -0.02]
    inertia: [1.4e-5, 1.9e-5, 2.8e-5, 0, 0, 0]
    joint: {<<: *servo, name: wrist_roll, range: [-2.7438, 2.8412]}
    solids:
      - {shape: box, size: [0.032, 0.024, 0.018], pos: [-0.002, 0, -0.019]}
  - name: fixed_jaw
    parent: gripper
    mass: 0.01
    center: [-0.02, 0, -0.065]
    inertia: [3.5e-6, 3.7e-6, 6.0e-7, 0, 0, 0]
    solids:
      - {shape: box, size: [0.004, 0.006, 0.014], pos: [-0.0119, 0, -0.09]}
      - {shape: box, size: [0.008, 0.009, 0.02], pos: [-0.021, 0, -0.057]}
  - name: moving_jaw
    parent: gripper
    pos: [0.0202, 0.0188, -0.0234]
    quat: [1, 1, 0, 0]
    mass: 0.012
    center: [-0.00157495, -0.0300244, 0.0192755]
    inertia: [6.61427e-6, 1.89032e-6, 5.28738e-6, -3.19807e-7, -5.90717e-9, -1.09945e-7]
    joint: {<<: *servo, name: gripper, range: [-0.1745, 1.7453], max_effort: 1.47}
    solids:
      - {shape: box, size: [0.004, 0.008, 0.006], pos: [-0.0083, -0.074, 0.0188]}
      - {shape: box, size: [0.007, 0.028, 0.009], pos: [0, -0.039, 0.0188]}
