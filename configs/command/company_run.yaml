weeks: 52
worlds: 1
seed: 0
market: marketplace
agents: rules
workers: 1
out: null
