task: pick_place
seconds: 60
rounds: 15
worlds: 256
resets: 10000
seed: 0
peers: build/peers
out: null
