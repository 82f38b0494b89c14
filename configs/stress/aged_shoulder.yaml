format: simgen.stress/1
name: aged_shoulder
about: The joints before the elbow, 1 to 3 of a Panda, have friction, play and give.
faults:
  - {kind: friction, joints: shoulder, rated_effort: 87, coulomb: 1.7, stiction: 0.8, viscous: 0.5, load: 0.02, bearing: 0.5}
  - {kind: backlash, joints: shoulder, play: 0.0087}
  - {kind: compliance, joints: shoulder, rated_effort: 87, stiffness: 4700}
