task: pick_place
seconds: 36
rounds: 9
worlds: 64
resets: 10000
seed: 0
peers: build/peers
out: null
