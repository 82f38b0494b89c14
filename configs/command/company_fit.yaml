columns: {}
dates: auto
decimal: auto
last_week: null
seed: 0
out: null
