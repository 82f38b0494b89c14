# A humanoid with the Unitree G1's proportions: seven joints an arm, and hands of three fingers and seven joints.
# Frames, ranges, torques and inertias are Unitree's published figures, with the elbow and wrist of the 29-joint version. All
# geometry is this project's own. It stands free on its feet, with a servo holding each joint of its legs and waist.
# It is 1.3 m tall, so its table is a low one.
format: simgen.robot/1
name: humanoid
look: humanoid
reach: [0.18, 0.4]
object_scale: 0.85
base: {kind: standing, footprints: [[0, 0, 0.08]], table_height: 0.69}
arms:
  - home: [0.405, 1.18, 0.601, -0.206, 0.197, -0.403, -0.7]
    reach: [0.19, 0.36]
    tool: {link: left_wrist_yaw_link, pos: [0.123, -0.078, 0], quat: [0.59637, 0.37993, 0.59637, -0.37993]}
    camera: {link: left_wrist_yaw_link, pos: [0.04, -0.03, -0.06], quat: [-0.46338, 0.14014, 0.83754, 0.2533]}
    gripper:
      fingers:
        - [left_three_link, left_four_link, left_five_link, left_six_link]
        - [left_one_link, left_two_link]
      joints: [left_zero_joint, left_one_joint, left_two_joint, left_three_joint, left_four_joint, left_five_joint, left_six_joint]
      independent: true
      stiffness: 4
      squeeze: 0.012
      friction: 1.4
      fingertip: 0.0125
      depth: 0.034
      stroke:
        - opening: 0.0
          shift: [0, 0, -0.0007]
          joints: [-0.002, 0.534, 0.309, -0.883, -1.048, -0.883, -1.048]
        - opening: 0.025
          shift: [0, 0, 0.0002]
          joints: [-0.003, 0.31, 0.457, -0.69, -1.114, -0.69, -1.114]
        - opening: 0.05
          shift: [0, 0, -0.0004]
          joints: [-0.004, 0.119, 0.533, -0.507, -1.152, -0.507, -1.152]
        - opening: 0.075
          shift: [0, 0, -0.0041]
          joints: [0.004, -0.115, 0.681, -0.298, -1.232, -0.298, -1.232]
        - opening: 0.1
          shift: [0, 0, -0.012]
          joints: [0.002, -0.411, 0.907, -0.036, -1.368, -0.036, -1.368]
  - home: [0.405, -1.18, -0.601, -0.206, -0.197, -0.403, 0.7]
    reach: [0.19, 0.36]
    tool: {link: right_wrist_yaw_link, pos: [0.123, 0.078, 0], quat: [-0.37993, 0.59637, 0.37993, 0.59637]}
    camera: {link: right_wrist_yaw_link, pos: [0.04, 0.03, -0.06], quat: [0.2533, 0.83754, 0.14014, -0.46338]}
    gripper:
      fingers:
        - [right_three_link, right_four_link, right_five_link, right_six_link]
        - [right_one_link, right_two_link]
      joints: [right_zero_joint, right_one_joint, right_two_joint, right_three_joint, right_four_joint, right_five_joint, right_six_joint]
      independent: true
      stiffness: 4
      squeeze: 0.012
      friction: 1.4
      fingertip: 0.0125
      depth: 0.034
      stroke:
        - opening: 0.0
          shift: [0, 0, -0.0007]
          joints: [-0.002, -0.534, -0.309, 0.883, 1.048, 0.883, 1.048]
        - opening: 0.025
          shift: [0, 0, 0.0002]
          joints: [-0.003, -0.31, -0.457, 0.69, 1.114, 0.69, 1.114]
        - opening: 0.05
          shift: [0, 0, -0.0004]
          joints: [-0.004, -0.119, -0.533, 0.507, 1.152, 0.507, 1.152]
        - opening: 0.075
          shift: [0, 0, -0.0041]
          joints: [0.004, 0.115, -0.681, 0.298, 1.232, 0.298, 1.232]
        - opening: 0.1
          shift: [0, 0, -0.012]
          joints: [0.002, 0.411, -0.907, 0.036, 1.368, 0.036, 1.368]
links:
  - name: pelvis
    pos: [0, 0, 0.738]
    mass: 2.86
    center: [0, 0, -0.0761]
    inertia: [0.00791, 0.00698, 0.00594, 0, 1.6e-06, 0]
    layer: body
    solids:
      - {shape: capsule, size: [0.065, 0.03], pos: [0, 0, -0.07], quat: [0.70711, -0.70711, 0, 0]}
  - name: left_hip_pitch_link
    parent: pelvis
    pos: [0, 0.06445, -0.1027]
    quat: [0.98481, 0, -0.17365, 0]
    mass: 1.299
    center: [0.002, 0.0494, -0.0009]
    inertia: [0.00139, 0.000906, 0.00092, -1.63e-05, -1.0e-06, -4.24e-05]
    joint: {name: left_hip_pitch_joint, axis: [0, 1, 0], range: [-2.35, 3.05],
            max_effort: 88, max_speed: 32, armature: 0.01, damping: 0.1, rest: -0.1}
  - name: left_hip_roll_link
    parent: left_hip_pitch_link
    pos: [0, 0.0523, 0]
    mass: 1.446
    center: [0.0248, -0.001, -0.0863]
    inertia: [0.00227, 0.0023, 0.0016, -3.7e-06, -0.000379, -1.8e-05]
    joint: {name: left_hip_roll_joint, axis: [1, 0, 0], range: [-0.26, 2.53],
            max_effort: 88, max_speed: 32, armature: 0.01, damping: 0.1}
    layer: arm
    solids:
      - {shape: capsule, size: [0.048, 0.0559], pos: [0.01, 0, -0.055], quat: [0.08981, 0, 0.99596, 0]}
  - name: left_hip_yaw_link
    parent: left_hip_roll_link
    pos: [0.01966, -0.00121, -0.1241]
    mass: 2.052
    center: [-0.0536, -0.0115, -0.1407]
    inertia: [0.00873, 0.0114, 0.00428, -0.00044, -0.00367, -0.000665]
    joint: {name: left_hip_yaw_joint, axis: [0, 0, 1], range: [-2.75, 2.75],
            max_effort: 88, max_speed: 32, armature: 0.01, damping: 0.1}
    layer: arm
    solids:
      - {shape: capsule, size: [0.05, 0.0839], pos: [-0.0375, 0, -0.095], quat: [0.22975, 0, -0.97325, 0]}
  - name: left_knee_link
    parent: left_hip_yaw_link
    pos: [-0.07829, -0.00173, -0.17722]
    quat: [0.96771, 0, 0.25205, 0]
    mass: 2.252
    center: [0.0055, 0.0065, -0.1166]
    inertia: [0.0124, 0.0127, 0.00199, 5.35e-05, -0.000438, -0.000683]
    joint: {name: left_knee_joint, axis: [0, 1, 0], range: [-0.3349, 2.5449],
            max_effort: 139, max_speed: 20, armature: 0.01, damping: 0.1, rest: 0.2}
    layer: arm
    solids:
      - {shape: capsule, size: [0.038, 0.12], pos: [0, 0, -0.15]}
  - name: left_ankle_pitch_link
    parent: left_knee_link
    pos: [0, 0.00407, -0.30007]
    quat: [0.99678, 0, -0.08018, 0]
    mass: 0.074
    center: [-0.0073, 0, 0.0111]
    inertia: [8.4e-06, 1.89e-05, 1.26e-05, 0, -2.9e-06, 0]
    joint: {name: left_ankle_pitch_joint, axis: [0, 1, 0], range: [-0.68, 0.73],
            max_effort: 40, max_speed: 53, armature: 0.01, damping: 0.1, rest: -0.1}
  - name: left_ankle_roll_link
    parent: left_ankle_pitch_link
    pos: [0, 0, -0.01756]
    mass: 0.391
    center: [0.0248, 0, -0.0125]
    inertia: [0.000155, 0.00107, 0.0011, -1.0e-07, 7.51e-05, 1.0e-07]
    joint: {name: left_ankle_roll_joint, axis: [1, 0, 0], range: [-0.2618, 0.2618],
            max_effort: 40, max_speed: 53, armature: 0.01, damping: 0.1}
    layer: foot
    solids:
      - {shape: box, size: [0.1, 0.032, 0.011], pos: [0.035, 0, -0.02]}
  - name: right_hip_pitch_link
    parent: pelvis
    pos: [0, -0.06445, -0.1027]
    quat: [0.98481, 0, -0.17365, 0]
    mass: 1.299
    center: [0.002, -0.0494, -0.0009]
    inertia: [0.00139, 0.000906, 0.00092, 1.63e-05, -1.0e-06, 4.24e-05]
    joint: {name: right_hip_pitch_joint, axis: [0, 1, 0], range: [-2.35, 3.05],
            max_effort: 88, max_speed: 32, armature: 0.01, damping: 0.1, rest: -0.1}
  - name: right_hip_roll_link
    parent: right_hip_pitch_link
    pos: [0, -0.0523, 0]
    mass: 1.446
    center: [0.0248, 0.001, -0.0863]
    inertia: [0.00227, 0.0023, 0.0016, 3.7e-06, -0.000379, 1.8e-05]
    joint: {name: right_hip_roll_joint, axis: [1, 0, 0], range: [-2.53, 0.26],
            max_effort: 88, max_speed: 32, armature: 0.01, damping: 0.1}
    layer: arm
    solids:
      - {shape: capsule, size: [0.048, 0.0559], pos: [0.01, 0, -0.055], quat: [0.08981, 0, 0.99596, 0]}
  - name: right_hip_yaw_link
    parent: right_hip_roll_link
    pos: [0.01966, 0.00121, -0.1241]
    mass: 2.052
    center: [-0.0536, 0.0115, -0.1407]
    inertia: [0.00873, 0.0114, 0.00428, 0.00044, -0.00367, 0.000665]
    joint: {name: right_hip_yaw_joint, axis: [0, 0, 1], range: [-2.75, 2.75],
            max_effort: 88, max_speed: 32, armature: 0.01, damping: 0.1}
    layer: arm
    solids:
      - {shape: capsule, size: [0.05, 0.0839], pos: [-0.0375, 0, -0.095], quat: [0.22975, 0, -0.97325, 0]}
  - name: right_knee_link
    parent: right_hip_yaw_link
    pos: [-0.07829, 0.00173, -0.17722]
    quat: [0.96771, 0, 0.25205, 0]
    mass: 2.252
    center: [0.0055, -0.0065, -0.1166]
    inertia: [0.0124, 0.0127, 0.00199, -5.35e-05, -0.000438, 0.000683]
    joint: {name: right_knee_joint, axis: [0, 1, 0], range: [-0.3349, 2.5449],
            max_effort: 139, max_speed: 20, armature: 0.01, damping: 0.1, rest: 0.2}
    layer: arm
    solids:
      - {shape: capsule, size: [0.038, 0.12], pos: [0, 0, -0.15]}
  - name: right_ankle_pitch_link
    parent: right_knee_link
    pos: [0, -0.00407, -0.30007]
    quat: [0.99678, 0, -0.08018, 0]
    mass: 0.074
    center: [-0.0073, 0, 0.0111]
    inertia: [8.4e-06, 1.89e-05, 1.26e-05, 0, -2.9e-06, 0]
    joint: {name: right_ankle_pitch_joint, axis: [0, 1, 0], range: [-0.68, 0.73],
            max_effort: 40, max_speed: 53, armature: 0.01, damping: 0.1, rest: -0.1}
  - name: right_ankle_roll_link
    parent: right_ankle_pitch_link
    pos: [0, 0, -0.01756]
    mass: 0.391
    center: [0.0248, 0, -0.0125]
    inertia: [0.000155, 0.00107, 0.0011, 1.0e-07, 7.51e-05, -1.0e-07]
    joint: {name: right_ankle_roll_joint, axis: [1, 0, 0], range: [-0.2618, 0.2618],
            max_effort: 40, max_speed: 53, armature: 0.01, damping: 0.1}
    layer: foot
    solids:
      - {shape: box, size: [0.1, 0.032, 0.011], pos: [0.035, 0, -0.02]}
  - name: torso_link
    parent: pelvis
    mass: 7.5204
    center: [0.0019, 0.0023, 0.2087]
    inertia: [0.128, 0.112, 0.0351, -0.000102, 0.00119, 0.000954]
    joint: {name: torso_joint, axis: [0, 0, 1], range: [-2.618, 2.618],
            max_effort: 88, max_speed: 32, armature: 0.01, damping: 0.1, rest: 0}
    layer: body
    solids:
      - {shape: box, size: [0.06, 0.085, 0.13], pos: [0, 0, 0.17]}
      - {shape: capsule, size: [0.062, 0.025], pos: [0, 0, 0.405]}
  - name: left_shoulder_pitch_link
    parent: torso_link
    pos: [-0.0025, 0.10396, 0.25928]
    quat: [0.99027, 0.13917, 0, 0]
    mass: 0.713
    center: [-0.0014, 0.0488, 0.0013]
    inertia: [0.000461, 0.000415, 0.000442, -9.3e-06, 1.0e-05, 5.5e-06]
    joint: {name: left_shoulder_pitch_joint, axis: [0, 1, 0], range: [-2.9671, 2.7925],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2}
    layer: arm
    solids:
      - {shape: sphere, size: [0.038], pos: [0, 0.035, 0]}
  - name: left_shoulder_roll_link
    parent: left_shoulder_pitch_link
    pos: [0, 0.052, 0]
    quat: [0.99027, -0.13917, 0, 0]
    mass: 0.642
    center: [-0.0034, 0.007, -0.0646]
    inertia: [0.000616, 0.000683, 0.000373, 0, -5.6e-06, 2.1e-06]
    joint: {name: left_shoulder_roll_joint, axis: [1, 0, 0], range: [-1.5882, 2.2515],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.032, 0.0401], pos: [0, 0.0025, -0.04], quat: [0.0312, -0.99951, 0, 0]}
  - name: left_shoulder_yaw_link
    parent: left_shoulder_roll_link
    pos: [-0.00354, 0.00624, -0.1032]
    mass: 0.713
    center: [0.0004, -0.0044, -0.0724]
    inertia: [0.00097, 0.000969, 0.000383, 7.1e-06, 7.8e-06, -4.49e-05]
    joint: {name: left_shoulder_yaw_joint, axis: [0, 0, 1], range: [-2.618, 2.618],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.04], pos: [0, 0, -0.04]}
  - name: left_elbow_pitch_link
    parent: left_shoulder_yaw_link
    pos: [0, 0.00189, -0.0855]
    mass: 0.601
    center: [0.0645, 0.0029, 0]
    inertia: [0.000284, 0.000465, 0.000471, 8.06e-05, 9.0e-09, 5.0e-09]
    joint: {name: left_elbow_pitch_joint, axis: [0, 1, 0], range: [-1.0472, 2.0944],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2, easy_range: [-1.0472, 1.3]}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.045], pos: [0.045, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: left_elbow_roll_link
    parent: left_elbow_pitch_link
    pos: [0.1, 0, 0]
    mass: 0.085
    center: [0.017, 0, 0]
    inertia: [4.0e-05, 4.0e-05, 5.0e-05, 0, 0, 0]
    joint: {name: left_elbow_roll_joint, axis: [1, 0, 0], range: [-2.0943, 2.0943],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2, homing: 0.3}
  - name: left_wrist_pitch_link
    parent: left_elbow_roll_link
    pos: [0.038, 0, 0]
    mass: 0.484
    center: [0.023, 0, 0]
    inertia: [0.00017, 0.00043, 0.00043, 0, 0, 0]
    joint: {name: left_wrist_pitch_joint, axis: [0, 1, 0], range: [-1.6144, 1.6144],
            max_effort: 5, max_speed: 6, armature: 0.03, damping: 0.2, homing: 0.5}
    solids:
      - {shape: capsule, size: [0.028, 0.025], pos: [0.015, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: left_wrist_yaw_link
    parent: left_wrist_pitch_link
    pos: [0.046, 0, 0]
    mass: 0.457
    center: [0.07, 0, 0]
    inertia: [0.00035, 0.00095, 0.0007, 0, 0, 0]
    joint: {name: left_wrist_yaw_joint, axis: [0, 0, 1], range: [-1.6144, 1.6144],
            max_effort: 5, max_speed: 6, armature: 0.03, damping: 0.2, homing: 0.5}
    solids:
      - {shape: box, size: [0.046, 0.017, 0.04], pos: [0.078, 0.002, 0]}
  - name: left_zero_link
    parent: left_wrist_yaw_link
    pos: [0.086, 0, 0]
    mass: 0.051
    center: [-0.026, -0.0088, 0]
    inertia: [6.8e-06, 5.02e-06, 8.68e-06, -9.83e-07, -4.0e-09, 2.8e-08]
    joint: {name: left_zero_joint, axis: [0, 1, 0], range: [-0.5236, 0.5236],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
  - name: left_one_link
    parent: left_zero_link
    pos: [-0.02652, -0.0188, -5.0e-05]
    mass: 0.0478
    center: [-0.0018, -0.0327, -0.0002]
    inertia: [8.01e-06, 3.66e-06, 7.86e-06, -2.08e-07, -4.7e-08, 5.1e-08]
    joint: {name: left_one_joint, axis: [0, 0, 1], range: [-1, 1.2],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.02], pos: [0, -0.02, 0], quat: [0.70711, 0.70711, 0, 0]}
  - name: left_two_link
    parent: left_one_link
    pos: [0, -0.0431, 0]
    mass: 0.0139
    center: [-0.0014, -0.0238, -0.0001]
    inertia: [2.55e-06, 9.47e-07, 2.04e-06, -1.01e-07, -3.0e-09, 3.6e-08]
    joint: {name: left_two_joint, axis: [0, 0, 1], range: [0, 1.84],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.0125, 0.02], pos: [0, -0.02, 0], quat: [0.70711, 0.70711, 0, 0]}
  - name: left_three_link
    parent: left_wrist_yaw_link
    pos: [0.121, 0.004, 0.02395]
    mass: 0.0488
    center: [0.0363, -0.0016, 0.0003]
    inertia: [3.83e-06, 8.91e-06, 8.66e-06, 3.2e-08, 1.9e-08, -4.4e-08]
    joint: {name: left_three_joint, axis: [0, 0, 1], range: [-1.84, 0.3],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.022], pos: [0.022, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: left_four_link
    parent: left_three_link
    pos: [0.0471, -0.0036, 0]
    mass: 0.0139
    center: [0.0238, 0.0014, 0.0001]
    inertia: [9.47e-07, 2.55e-06, 2.04e-06, -1.01e-07, 3.6e-08, -3.0e-09]
    joint: {name: left_four_joint, axis: [0, 0, 1], range: [-1.84, 0],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: box, size: [0.024, 0.009, 0.015], pos: [0.022, 0, 0]}
  - name: left_five_link
    parent: left_wrist_yaw_link
    pos: [0.121, 0.004, -0.02395]
    mass: 0.0488
    center: [0.0363, -0.0016, 0.0003]
    inertia: [3.83e-06, 8.91e-06, 8.66e-06, 3.2e-08, 1.9e-08, -4.4e-08]
    joint: {name: left_five_joint, axis: [0, 0, 1], range: [-1.84, 0.3],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.022], pos: [0.022, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: left_six_link
    parent: left_five_link
    pos: [0.0471, -0.0036, 0]
    mass: 0.0139
    center: [0.0238, 0.0014, 0.0001]
    inertia: [9.47e-07, 2.55e-06, 2.04e-06, -1.01e-07, 3.6e-08, -3.0e-09]
    joint: {name: left_six_joint, axis: [0, 0, 1], range: [-1.84, 0],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: box, size: [0.024, 0.009, 0.015], pos: [0.022, 0, 0]}
  - name: right_shoulder_pitch_link
    parent: torso_link
    pos: [-0.0025, -0.10396, 0.25928]
    quat: [0.99027, -0.13917, 0, 0]
    mass: 0.713
    center: [-0.0014, -0.0488, 0.0013]
    inertia: [0.000461, 0.000415, 0.000442, 9.3e-06, 1.0e-05, -5.5e-06]
    joint: {name: right_shoulder_pitch_joint, axis: [0, 1, 0], range: [-2.9671, 2.7925],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2}
    layer: arm
    solids:
      - {shape: sphere, size: [0.038], pos: [0, -0.035, 0]}
  - name: right_shoulder_roll_link
    parent: right_shoulder_pitch_link
    pos: [0, -0.052, 0]
    quat: [0.99027, 0.13917, 0, 0]
    mass: 0.642
    center: [-0.0034, -0.007, -0.0646]
    inertia: [0.000616, 0.000683, 0.000373, 0, -5.6e-06, -2.1e-06]
    joint: {name: right_shoulder_roll_joint, axis: [1, 0, 0], range: [-2.2515, 1.5882],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.032, 0.0401], pos: [0, -0.0025, -0.04], quat: [0.0312, 0.99951, 0, 0]}
  - name: right_shoulder_yaw_link
    parent: right_shoulder_roll_link
    pos: [-0.00354, -0.00624, -0.1032]
    mass: 0.713
    center: [0.0004, 0.0044, -0.0724]
    inertia: [0.00097, 0.000969, 0.000383, -7.1e-06, 7.8e-06, 4.49e-05]
    joint: {name: right_shoulder_yaw_joint, axis: [0, 0, 1], range: [-2.618, 2.618],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.04], pos: [0, 0, -0.04]}
  - name: right_elbow_pitch_link
    parent: right_shoulder_yaw_link
    pos: [0, -0.00189, -0.0855]
    mass: 0.601
    center: [0.0645, -0.0029, 0]
    inertia: [0.000284, 0.000465, 0.000471, -8.06e-05, 9.0e-09, -5.0e-09]
    joint: {name: right_elbow_pitch_joint, axis: [0, 1, 0], range: [-1.0472, 2.0944],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2, easy_range: [-1.0472, 1.3]}
    layer: elbow
    solids:
      - {shape: capsule, size: [0.03, 0.045], pos: [0.045, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: right_elbow_roll_link
    parent: right_elbow_pitch_link
    pos: [0.1, 0, 0]
    mass: 0.085
    center: [0.017, 0, 0]
    inertia: [4.0e-05, 4.0e-05, 5.0e-05, 0, 0, 0]
    joint: {name: right_elbow_roll_joint, axis: [1, 0, 0], range: [-2.0943, 2.0943],
            max_effort: 25, max_speed: 6, armature: 0.03, damping: 0.2, homing: 0.3}
  - name: right_wrist_pitch_link
    parent: right_elbow_roll_link
    pos: [0.038, 0, 0]
    mass: 0.484
    center: [0.023, 0, 0]
    inertia: [0.00017, 0.00043, 0.00043, 0, 0, 0]
    joint: {name: right_wrist_pitch_joint, axis: [0, 1, 0], range: [-1.6144, 1.6144],
            max_effort: 5, max_speed: 6, armature: 0.03, damping: 0.2, homing: 0.5}
    solids:
      - {shape: capsule, size: [0.028, 0.025], pos: [0.015, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: right_wrist_yaw_link
    parent: right_wrist_pitch_link
    pos: [0.046, 0, 0]
    mass: 0.457
    center: [0.07, 0, 0]
    inertia: [0.00035, 0.00095, 0.0007, 0, 0, 0]
    joint: {name: right_wrist_yaw_joint, axis: [0, 0, 1], range: [-1.6144, 1.6144],
            max_effort: 5, max_speed: 6, armature: 0.03, damping: 0.2, homing: 0.5}
    solids:
      - {shape: box, size: [0.046, 0.017, 0.04], pos: [0.078, -0.002, 0]}
  - name: right_zero_link
    parent: right_wrist_yaw_link
    pos: [0.086, 0, 0]
    mass: 0.051
    center: [-0.026, 0.0088, 0]
    inertia: [6.8e-06, 5.02e-06, 8.68e-06, 9.83e-07, -4.0e-09, -2.8e-08]
    joint: {name: right_zero_joint, axis: [0, 1, 0], range: [-0.5236, 0.5236],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
  - name: right_one_link
    parent: right_zero_link
    pos: [-0.02652, 0.0188, -5.0e-05]
    mass: 0.0478
    center: [-0.0018, 0.0327, -0.0002]
    inertia: [8.01e-06, 3.66e-06, 7.86e-06, 2.08e-07, -4.7e-08, -5.1e-08]
    joint: {name: right_one_joint, axis: [0, 0, 1], range: [-1.2, 1],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.02], pos: [0, 0.02, 0], quat: [0.70711, -0.70711, 0, 0]}
  - name: right_two_link
    parent: right_one_link
    pos: [0, 0.0431, 0]
    mass: 0.0139
    center: [-0.0014, 0.0238, -0.0001]
    inertia: [2.55e-06, 9.47e-07, 2.04e-06, 1.01e-07, -3.0e-09, -3.6e-08]
    joint: {name: right_two_joint, axis: [0, 0, 1], range: [-1.84, 0],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.0125, 0.02], pos: [0, 0.02, 0], quat: [0.70711, -0.70711, 0, 0]}
  - name: right_three_link
    parent: right_wrist_yaw_link
    pos: [0.121, -0.004, 0.02395]
    mass: 0.0488
    center: [0.0363, 0.0016, 0.0003]
    inertia: [3.83e-06, 8.91e-06, 8.66e-06, -3.2e-08, 1.9e-08, 4.4e-08]
    joint: {name: right_three_joint, axis: [0, 0, 1], range: [-0.3, 1.84],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.022], pos: [0.022, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: right_four_link
    parent: right_three_link
    pos: [0.0471, 0.0036, 0]
    mass: 0.0139
    center: [0.0238, -0.0014, 0.0001]
    inertia: [9.47e-07, 2.55e-06, 2.04e-06, 1.01e-07, 3.6e-08, 3.0e-09]
    joint: {name: right_four_joint, axis: [0, 0, 1], range: [0, 1.84],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: box, size: [0.024, 0.009, 0.015], pos: [0.022, 0, 0]}
  - name: right_five_link
    parent: right_wrist_yaw_link
    pos: [0.121, -0.004, -0.02395]
    mass: 0.0488
    center: [0.0363, 0.0016, 0.0003]
    inertia: [3.83e-06, 8.91e-06, 8.66e-06, -3.2e-08, 1.9e-08, 4.4e-08]
    joint: {name: right_five_joint, axis: [0, 0, 1], range: [-0.3, 1.84],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.022], pos: [0.022, 0, 0], quat: [0.70711, 0, 0.70711, 0]}
  - name: right_six_link
    parent: right_five_link
    pos: [0.0471, 0.0036, 0]
    mass: 0.0139
    center: [0.0238, -0.0014, 0.0001]
    inertia: [9.47e-07, 2.55e-06, 2.04e-06, 1.01e-07, 3.6e-08, 3.0e-09]
    joint: {name: right_six_joint, axis: [0, 0, 1], range: [0, 1.84],
            max_effort: 1.4, max_speed: 7, armature: 0.002, damping: 0.08}
    solids:
      - {shape: box, size: [0.024, 0.009, 0.015], pos: [0.022, 0, 0]}
