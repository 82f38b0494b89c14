folder: null
kind: shapes
steps: null
examples: 10000
seed: 0
device: cpu
workers: null
out: null
