seed: 0
robot: null
refine: true
out: null
