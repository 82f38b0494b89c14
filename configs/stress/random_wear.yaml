format: simgen.stress/1
name: random_wear
about: For training. Each episode draws each joint's faults anew, from none to about the other scenarios' worst.
faults:
  - {kind: friction, joints: shoulder, rated_effort: 87, coulomb: 0.6, stiction: 0.4, viscous: 0.25, load: 0.02, bearing: 0.5, vary: 1}
  - {kind: friction, joints: elbow, rated_effort: 87, coulomb: 1.75, stiction: 0.75, viscous: 0.5, load: 0.02, bearing: 0.5, vary: 1}
  - {kind: friction, joints: wrist, rated_effort: 12, coulomb: 0.5, stiction: 0.2, viscous: 0.1, load: 0.02, bearing: 0.1, vary: 1}
  - {kind: backlash, joints: all, play: 0.0087, vary: 1}
  - {kind: compliance, joints: [shoulder, elbow], rated_effort: 87, stiffness: 5600, vary: 1}
  - {kind: compliance, joints: wrist, rated_effort: 12, stiffness: 5600, vary: 1}
  - {kind: gravity, rated_effort: 87, payload: 0.75, while_holding: true, vary: 1}
  - {kind: gravity, mass_error: 0.015, vary: 1}
