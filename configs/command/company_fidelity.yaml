worlds: 16
seed: 0
market: marketplace
workers: 1
out: null
