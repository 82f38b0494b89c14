columns: {}
dates: auto
decimal: auto
until: null
seed: 0
out: null
