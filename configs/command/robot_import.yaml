tool: null
gripper: auto
name: null
faces: 16000
seed: 0
out: null
