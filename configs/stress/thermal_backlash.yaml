format: simgen.stress/1
name: thermal_backlash
about: Play opens up to 1.5 degrees as the joints warm up with their work.
faults:
  - {kind: backlash, rated_effort: 87, play: 0.026,
     heat: {work: 10, cooling: 120, start: 0.3}}
  - {kind: friction, rated_effort: 87, bearing: 0.5}
