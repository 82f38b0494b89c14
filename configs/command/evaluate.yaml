policy: expert
episodes: 50
seed: 0
robot: null
assets: null
stress: none
severity: 1.0
compensate: [none]
curve: [0.5, 1.5]
deployment: 20
adapt_first: 0
action_mode: ee_delta
randomize: [assets, layout]
hold_out: []
split: train
cameras: []
resolution: 224
quality: fast
chunk: null
inputs: {}
timeout: 60
videos: 6
refine: true
env: {}
workers: null
runner: local
address: null
out: null
