format: simgen.stress/1
name: heavy_payload
about: A held object weighs 1.5 kg more than it seems to, and the gears give under it.
faults:
  - {kind: gravity, rated_effort: 87, payload: 1.5, while_holding: true}
  - {kind: compliance, joints: [shoulder, elbow], rated_effort: 87, stiffness: 2800}
  - {kind: compliance, joints: wrist, rated_effort: 12, stiffness: 2800}
