format: simgen.stress/1
name: thermal_friction
about: Friction grows as the joints warm up with their work.
faults:
  - {kind: friction, joints: shoulder, rated_effort: 87, coulomb: 2.2, stiction: 0.8, viscous: 0.5, load: 0.02,
     heat: {work: 5, cooling: 120, start: 0.3}}
  - {kind: friction, joints: elbow, rated_effort: 87, coulomb: 4.5, stiction: 1.5, viscous: 1.0, load: 0.02,
     heat: {work: 10, cooling: 120, start: 0.3}}
  - {kind: friction, joints: wrist, rated_effort: 12, coulomb: 1.2, stiction: 0.4, viscous: 0.2, load: 0.02,
     heat: {work: 1, cooling: 120, start: 0.3}}
