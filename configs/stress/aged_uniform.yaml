format: simgen.stress/1
name: aged_uniform
about: Every joint has friction, play and give, and the arm is heavier than its controller thinks.
faults:
  - {kind: friction, joints: shoulder, rated_effort: 87, coulomb: 1.5, stiction: 0.8, viscous: 0.5, load: 0.02, bearing: 0.5}
  - {kind: friction, joints: elbow, rated_effort: 87, coulomb: 2.5, stiction: 1.2, viscous: 1.0, load: 0.02, bearing: 0.5}
  - {kind: friction, joints: wrist, rated_effort: 12, coulomb: 0.8, stiction: 0.35, viscous: 0.2, load: 0.02, bearing: 0.1}
  - {kind: backlash, joints: all, play: 0.0087}
  - {kind: compliance, joints: [shoulder, elbow], rated_effort: 87, stiffness: 4700}
  - {kind: compliance, joints: wrist, rated_effort: 12, stiffness: 4700}
  - {kind: gravity, mass_error: 0.03}
