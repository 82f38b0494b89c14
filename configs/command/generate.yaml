episodes: 10
seed: 0
robot: null
assets: null
action_mode: ee_delta
randomize: [assets, layout]
hold_out: []
split: train
test_episodes: 0
hold_out_objects: []
cameras: [front, wrist]
extra_cameras: {}
resolution: 256
quality: fast
depth: false
segmentation: false
calibration: false
format: lerobot
stress: none
severity: 1.0
policy: expert
keep_failures: false
noisy_starts: 0.0
workers: null
runner: local
address: null
refine: true
out: null
