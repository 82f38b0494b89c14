# Proximal policy optimisation. `simgen train TASK settings={worlds: 4096}` changes any of these.
worlds: 48 # that are stepped together. Fewer are raised to one a task.
rollout: 32 # steps of each world between updates
width: 128
depth: 2 # the actor's residual blocks, and the critic's hidden layers
epochs: 4
minibatches: 6
learning_rate: 1.0e-3 # at most
target_kl: 0.03
discount: 0.93 # Shaping pays for each step's progress at once, so a robot need not look far ahead.
gae_lambda: 0.8
clip: 0.2
most_std: 0.3 # of the exploring actions, which start at about 0.6 of it
entropy_weight: 0.0
max_gradient: 1.0
teacher_share: 0.5 # steps that the teacher plays for each of the learner's
teacher_weight: 40.0
modes: 1 # ways of acting that the teacher's lessons are shared among. The likeliest is taken.
reviews: 0 # steps of the optimiser on the lessons alone, after each update
twist: 0.0 # rad, by which the tool is turned in a lesson's made-up frames
outlines: false # whether a robot is also told each object's extents and top, as its tool meets them
# What differs with a teacher. It shows detours, such as over a basket's wall, which a short view would undo. And it
# leaves a policy that already works, which larger updates wear down.
taught:
  learning_rate: 2.0e-3
  target_kl: 0.005
  discount: 0.99
  gae_lambda: 0.95
# For the flywheel's robot, which has many tasks to learn from few lessons in each.
flywheel:
  epochs: 4
  minibatches: 6
  worlds: 16
  rollout: 48
  teacher_share: 2.0
  modes: 4
  reviews: 96
  twist: 0.15
  outlines: true
# For a company, whose steps cost a hundred times as much.
company:
  worlds: 8
  rollout: 26
  width: 64
  most_std: 0.45
  depth: 1
  epochs: 8
  minibatches: 2
  discount: 0.97
  gae_lambda: 0.9
  target_kl: 0.03
# For backend=warp, which pays only with many worlds. These have not been tuned on a GPU.
warp:
  worlds: 2048
  rollout: 16
  width: 256
  minibatches: 8
