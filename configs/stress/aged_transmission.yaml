format: simgen.stress/1
name: aged_transmission
about: Every gearbox has friction, and 1 degree of play.
faults:
  - {kind: friction, joints: shoulder, rated_effort: 87, coulomb: 1.0, stiction: 0.6, viscous: 0.5, load: 0.02, bearing: 0.5}
  - {kind: friction, joints: elbow, rated_effort: 87, coulomb: 2.0, stiction: 1.0, viscous: 1.0, load: 0.02, bearing: 0.5}
  - {kind: friction, joints: wrist, rated_effort: 12, coulomb: 0.6, stiction: 0.3, viscous: 0.2, load: 0.02, bearing: 0.1}
  - {kind: backlash, joints: all, play: 0.0175}
