episode: null
cameras: []
resolution: 256
quality: fast
out: null
