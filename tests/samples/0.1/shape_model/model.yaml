format: simgen.shape_model/1
names: [puck]
words: [puck]
components: [1, 1]
width: 8
blocks: 1
parametric: false
shapes: 0
steps: 0
seed: 0
