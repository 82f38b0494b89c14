name: null
size: null
mass: null
units: null
up: null
seed: 0
workers: null
out: null
