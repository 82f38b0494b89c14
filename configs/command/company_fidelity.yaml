worlds: 16
seed: 0
market: marketplace
workers: null
out: null
