parts: [pumps, pairing, speed]
weeks: 26
worlds: 4
seed: 0
market: marketplace
workers: 1
out: null
