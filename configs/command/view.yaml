seed: 0
robot: null
policy: expert
episodes: null
refine: true
