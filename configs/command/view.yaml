seed: 0
robot: null
assets: null
policy: expert
episodes: null
refine: true
