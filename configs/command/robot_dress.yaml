meshes: null
faces: 16000
out: null
