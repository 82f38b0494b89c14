format: simgen.stress/1
name: aged_transmission+thermal_friction+heavy_payload@0.5
faults:
  - kind: friction
    joints: [shoulder]
    rated_effort: 87.0
    coulomb: 1.0
    stiction: 0.6
    viscous: 0.5
    load: 0.02
    bearing: 0.5
  - kind: friction
    joints: [elbow]
    rated_effort: 87.0
    coulomb: 2.0
    stiction: 1.0
    viscous: 1.0
    load: 0.02
    bearing: 0.5
  - kind: friction
    joints: [wrist]
    rated_effort: 12.0
    coulomb: 0.6
    stiction: 0.3
    viscous: 0.2
    load: 0.02
    bearing: 0.1
  - {kind: backlash, play: 0.0175}
  - kind: friction
    joints: [shoulder]
    rated_effort: 87.0
    heat:
      work: 5.0
      cooling: 120.0
      start: 0.3
    coulomb: 2.2
    stiction: 0.8
    viscous: 0.5
    load: 0.02
  - kind: friction
    joints: [elbow]
    rated_effort: 87.0
    heat:
      work: 10.0
      cooling: 120.0
      start: 0.3
    coulomb: 4.5
    stiction: 1.5
    viscous: 1.0
    load: 0.02
  - kind: friction
    joints: [wrist]
    rated_effort: 12.0
    heat:
      work: 1.0
      cooling: 120.0
      start: 0.3
    coulomb: 1.2
    stiction: 0.4
    viscous: 0.2
    load: 0.02
  - kind: gravity
    severity: 0.5
    payload: 1.5
    while_holding: true
    rated_effort: 87.0
  - kind: compliance
    severity: 0.5
    joints: [shoulder, elbow]
    rated_effort: 87.0
    stiffness: 2800.0
  - kind: compliance
    severity: 0.5
    joints: [wrist]
    rated_effort: 12.0
    stiffness: 2800.0
