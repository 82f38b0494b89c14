# The Panda's arm (see panda.yaml) with a right Allegro Hand: four fingers of four joints each.
# The hand's frames, ranges, torque and mass are Wonik Robotics' published figures, as given in SimLab's model. All
# geometry is this project's own. So is the bracket, which turns the hand so that its grasp is on the flange's axis.
# Each grip of the stroke puts three fingertips in a row, 27 mm apart, and the thumb's opposite the middle one.
format: simgen.robot/1
name: dexterous
look: dexterous
reach: [0.3, 0.72]
arms:
  - home: [0, -0.4, 0, -2.2, 0, 1.8, 0.785398]
    tool: {link: palm, pos: [0.098, 0.005, 0.005], quat: [0.57923, 0.40558, 0.40558, 0.57923]}
    camera: {link: palm, pos: [0, -0.085, -0.005], quat: [0.20376, 0.73604, 0.17223, -0.62214]}
    gripper:
      fingers:
        - [ff_medial, ff_distal, mf_medial, mf_distal, rf_medial, rf_distal]
        - [th_medial, th_distal]
      joints: [ffj0, ffj1, ffj2, ffj3, mfj0, mfj1, mfj2, mfj3, rfj0, rfj1, rfj2, rfj3, thj0, thj1, thj2, thj3]
      independent: true
      stiffness: 4
      squeeze: 0.012
      friction: 1.4
      fingertip: 0.012
      depth: 0.05
      stroke:
        - opening: 0.0
          shift: [0, 0, 0.0008]
          joints: [-0.137, 0.813, 1.417, -0.197, 0.053, 0.814, 1.437, -0.197, 0.239, 0.853, 1.365, -0.197, 1.366, 0.509, 0.921, -0.005]
        - opening: 0.03
          shift: [0, 0, 0.0066]
          joints: [-0.151, 0.68, 1.363, -0.197, 0.053, 0.671, 1.395, -0.197, 0.251, 0.722, 1.311, -0.197, 1.366, 0.615, 0.722, 0.1]
        - opening: 0.06
          shift: [0, 0, 0.0093]
          joints: [-0.168, 0.55, 1.322, -0.197, 0.054, 0.532, 1.363, -0.197, 0.271, 0.596, 1.269, -0.197, 1.366, 0.757, 0.54, 0.207]
        - opening: 0.085
          shift: [0, 0, 0.0095]
          joints: [-0.187, 0.439, 1.298, -0.197, 0.056, 0.413, 1.348, -0.197, 0.293, 0.488, 1.245, -0.197, 1.366, 0.925, 0.402, 0.298]
        - opening: 0.11
          shift: [0, 0, 0.0087]
          joints: [-0.209, 0.341, 1.246, -0.173, 0.06, 0.308, 1.313, -0.197, 0.32, 0.391, 1.183, -0.147, 1.366, 1.133, 0.309, 0.307]
links:
  - name: link0
    mass: 0.629769
    center: [-0.041018, -0.00014, 0.049974]
    inertia: [0.00315, 0.00388, 0.004285, 8.2904e-07, 0.00015, 8.2299e-06]
    layer: arm
    solids:
      - {shape: box, size: [0.11, 0.08, 0.07], pos: [-0.04, 0, 0.07]}
  - name: link1
    parent: link0
    pos: [0, 0, 0.333]
    mass: 4.970684
    center: [0.003875, 0.002081, -0.04762]
    inertia: [0.70337, 0.70661, 0.009117, -0.000139, 0.006772, 0.019169]
    joint: {name: joint1, range: [-2.8973, 2.8973],
            max_effort: 87, max_speed: 2.175, armature: 0.1, damping: 0.5, homing: 0.5}
    layer: arm
    solids:
      - {shape: capsule, size: [0.062, 0.07], pos: [0, 0, -0.09]}
  - name: link2
    parent: link1
    quat: [1, -1, 0, 0]
    mass: 0.646926
    center: [-0.003141, -0.02872, 0.003495]
    inertia: [0.007962, 0.02811, 0.025995, -0.003925, 0.010254, 0.000704]
    joint: {name: joint2, range: [-1.7628, 1.7628],
            max_effort: 87, max_speed: 2.175, armature: 0.1, damping: 0.5, homing: 0.3}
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
    joint: {name: joint3, range: [-2.8973, 2.8973],
            max_effort: 87, max_speed: 2.175, armature: 0.1, damping: 0.5, homing: 1.5}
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
    joint: {name: joint4, range: [-3.0718, -0.0698],
            max_effort: 87, max_speed: 2.175, armature: 0.1, damping: 0.5, homing: 0.3}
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
    joint: {name: joint5, range: [-2.8973, 2.8973],
            max_effort: 12, max_speed: 2.61, armature: 0.1, damping: 0.5, homing: 0.7, easy_range: [-1.2, 1.2]}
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
    joint: {name: joint6, range: [-0.0175, 3.7525],
            max_effort: 12, max_speed: 2.61, armature: 0.1, damping: 0.5, homing: 0.2}
    solids:
      - {shape: capsule, size: [0.045, 0.025], pos: [0.088, 0.01, 0], quat: [1, 1, 0, 0]}
  - name: link7
    parent: link6
    pos: [0.088, 0, 0]
    quat: [1, 1, 0, 0]
    mass: 0.735522
    center: [0.010517, -0.004252, 0.061597]
    inertia: [0.012516, 0.010027, 0.004815, -0.000428, -0.001196, -0.000741]
    joint: {name: joint7, range: [-2.8973, 2.8973],
            max_effort: 12, max_speed: 2.61, armature: 0.1, damping: 0.5, homing: 0.3}
    solids:
      - {shape: sphere, size: [0.045], pos: [0, 0, 0.075]}
  - name: bracket
    parent: link7
    pos: [0, 0, 0.107]
    mass: 0.12
    center: [0, 0, 0.012]
    inertia: [4.0e-05, 4.0e-05, 6.0e-05, 0, 0, 0]
    solids:
      - {shape: cylinder, size: [0.032, 0.016], pos: [0, 0, 0.016]}
  - name: palm
    parent: bracket
    quat: [0.31348, -0.52992, -0.2195, -0.7568]
    mass: 0.5888
    center: [-0.009, -0.004, -0.0403]
    inertia: [0.000751, 0.000437, 0.000474, 3.85e-08, -2.7e-06, -4.42e-05]
    solids:
      - {shape: box, size: [0.017, 0.055, 0.046], pos: [-0.007, 0, -0.047]}
    pos: [0.0168, 0.0239, 0.0612]
  - name: ff_base
    parent: palm
    pos: [0, 0.0435, -0.00154]
    quat: [0.99905, -0.04362, 0, 0]
    mass: 0.0121
    center: [-0.0008, 0, 0.0083]
    inertia: [1.25e-06, 5.95e-07, 1.18e-06, 0, 5.36e-08, -1.68e-09]
    joint: {name: ffj0, axis: [0, 0, 1], range: [-0.47, 0.47],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
  - name: ff_proximal
    parent: ff_base
    pos: [0, 0, 0.0164]
    mass: 0.0457
    center: [0, -0.0001, 0.027]
    inertia: [1.99e-05, 1.89e-05, 3.8e-06, 0, 0, 0]
    joint: {name: ffj1, axis: [0, 1, 0], range: [-0.196, 1.61],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.024], pos: [0, 0, 0.024]}
  - name: ff_medial
    parent: ff_proximal
    pos: [0, 0, 0.054]
    mass: 0.031
    center: [-0.0002, -0.0001, 0.0226]
    inertia: [7.17e-06, 6.1e-06, 2.82e-06, 0, -1.22e-07, -1.68e-09]
    joint: {name: ffj2, axis: [0, 1, 0], range: [-0.174, 1.709],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.011, 0.017], pos: [0, 0, 0.017]}
  - name: ff_distal
    parent: ff_medial
    pos: [0, 0, 0.0384]
    mass: 0.0251
    center: [-0.0005, 0, 0.0073]
    inertia: [2.62e-06, 1.27e-06, 2.49e-06, 0, -9.38e-08, 0]
    joint: {name: ffj3, axis: [0, 1, 0], range: [-0.227, 1.618],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.0125], pos: [0, 0, 0.0165]}
  - name: mf_base
    parent: palm
    pos: [0, 0, 0.0007]
    mass: 0.0121
    center: [-0.0008, 0, 0.0083]
    inertia: [1.25e-06, 5.95e-07, 1.18e-06, 0, 5.36e-08, -1.68e-09]
    joint: {name: mfj0, axis: [0, 0, 1], range: [-0.47, 0.47],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
  - name: mf_proximal
    parent: mf_base
    pos: [0, 0, 0.0164]
    mass: 0.0457
    center: [0, -0.0001, 0.027]
    inertia: [1.99e-05, 1.89e-05, 3.8e-06, 0, 0, 0]
    joint: {name: mfj1, axis: [0, 1, 0], range: [-0.196, 1.61],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.024], pos: [0, 0, 0.024]}
  - name: mf_medial
    parent: mf_proximal
    pos: [0, 0, 0.054]
    mass: 0.031
    center: [-0.0002, -0.0001, 0.0226]
    inertia: [7.17e-06, 6.1e-06, 2.82e-06, 0, -1.22e-07, -1.68e-09]
    joint: {name: mfj2, axis: [0, 1, 0], range: [-0.174, 1.709],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.011, 0.017], pos: [0, 0, 0.017]}
  - name: mf_distal
    parent: mf_medial
    pos: [0, 0, 0.0384]
    mass: 0.0251
    center: [-0.0005, 0, 0.0073]
    inertia: [2.62e-06, 1.27e-06, 2.49e-06, 0, -9.38e-08, 0]
    joint: {name: mfj3, axis: [0, 1, 0], range: [-0.227, 1.618],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.0125], pos: [0, 0, 0.0165]}
  - name: rf_base
    parent: palm
    pos: [0, -0.0435, -0.00154]
    quat: [0.99905, 0.04362, 0, 0]
    mass: 0.0121
    center: [-0.0008, 0, 0.0083]
    inertia: [1.25e-06, 5.95e-07, 1.18e-06, 0, 5.36e-08, -1.68e-09]
    joint: {name: rfj0, axis: [0, 0, 1], range: [-0.47, 0.47],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
  - name: rf_proximal
    parent: rf_base
    pos: [0, 0, 0.0164]
    mass: 0.0457
    center: [0, -0.0001, 0.027]
    inertia: [1.99e-05, 1.89e-05, 3.8e-06, 0, 0, 0]
    joint: {name: rfj1, axis: [0, 1, 0], range: [-0.196, 1.61],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.024], pos: [0, 0, 0.024]}
  - name: rf_medial
    parent: rf_proximal
    pos: [0, 0, 0.054]
    mass: 0.031
    center: [-0.0002, -0.0001, 0.0226]
    inertia: [7.17e-06, 6.1e-06, 2.82e-06, 0, -1.22e-07, -1.68e-09]
    joint: {name: rfj2, axis: [0, 1, 0], range: [-0.174, 1.709],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.011, 0.017], pos: [0, 0, 0.017]}
  - name: rf_distal
    parent: rf_medial
    pos: [0, 0, 0.0384]
    mass: 0.0251
    center: [-0.0005, 0, 0.0073]
    inertia: [2.62e-06, 1.27e-06, 2.49e-06, 0, -9.38e-08, 0]
    joint: {name: rfj3, axis: [0, 1, 0], range: [-0.227, 1.618],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.0125], pos: [0, 0, 0.0165]}
  - name: th_base
    parent: palm
    pos: [-0.0182, 0.01933, -0.04599]
    quat: [0.47771, -0.52133, -0.52133, -0.47771]
    mass: 0.0642
    center: [-0.0179, 0.008, 0.0123]
    inertia: [1.54e-05, 1.78e-05, 1.21e-05, -3.02e-08, 1.17e-08, 1.04e-06]
    joint: {name: thj0, axis: [-1, 0, 0], range: [0.263, 1.396],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.015, 0.0153], pos: [-0.021, 0.006, 0.015], quat: [0.99513, 0, -0.09854, 0]}
  - name: th_proximal
    parent: th_base
    pos: [-0.027, 0.005, 0.0399]
    mass: 0.0121
    center: [-0.0008, 0, 0.0081]
    inertia: [1.25e-06, 5.93e-07, 1.18e-06, 0, 5.36e-08, -1.68e-09]
    joint: {name: thj1, axis: [0, 0, 1], range: [-0.105, 1.163],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
  - name: th_medial
    parent: th_proximal
    pos: [0, 0, 0.0177]
    mass: 0.0377
    center: [-0.0002, 0, 0.0211]
    inertia: [1.26e-05, 1.1e-05, 3.59e-06, 0, 1.63e-07, 0]
    joint: {name: thj2, axis: [0, 1, 0], range: [-0.189, 1.644],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.0255], pos: [0, 0, 0.0205]}
  - name: th_distal
    parent: th_medial
    pos: [0, 0, 0.0514]
    mass: 0.0546
    center: [0, 0, 0.0131]
    inertia: [9.75e-06, 8.68e-06, 4.56e-06, 0, 0, 1.68e-08]
    joint: {name: thj3, axis: [0, 1, 0], range: [-0.162, 1.719],
            max_effort: 0.7, max_speed: 9, armature: 0.002, damping: 0.08}
    solids:
      - {shape: capsule, size: [0.012, 0.0195], pos: [0, 0, 0.0235]}
