episodes: 10
seed: 0
robot: null
action_mode: ee_delta
randomize: [assets, layout]
hold_out: []
split: train
cameras: [front, wrist]
resolution: 256
quality: fast
format: lerobot
policy: expert
workers: null
refine: true
out: null
