format: simgen.stress/1
name: aged_elbow
about: The elbow, joint 4 of a Panda, has friction, play and give.
faults:
  - {kind: friction, joints: elbow, rated_effort: 87, coulomb: 4.0, stiction: 1.5, viscous: 1.0, load: 0.02, bearing: 0.5}
  - {kind: backlash, joints: elbow, play: 0.0175}
  - {kind: compliance, joints: elbow, rated_effort: 87, stiffness: 2800}
