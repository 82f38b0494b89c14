# Imitation. `simgen train DATASET settings={width: 512}` changes any of these.
width: 256
depth: 2 # residual blocks
horizon: 16 # actions in a chunk
chunk: 10 # of them that are taken. With 5, a policy dithers between two grasps.
modes: 4
side: 64 # pixels, to which images are shrunk
batch: 256
image_batch: 96
learning_rate: 2.0e-3
weight_decay: 0.05
temperature: 0.01 # the error by which a worse mode stops learning from a frame
keypose_weight: 0.3
input_noise: 0.03 # standard deviations
nudged_share: 0.7 # of frames
nudge: 0.015 # m
twist: 0.15 # rad
