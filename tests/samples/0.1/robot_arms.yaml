# simgen generate pick_place episodes=4 out=runs/cans
# simgen fork runs/cans at=15 arms=examples/arms/robot.yaml noise=0.05
format: simgen.arms/1
metric: success
arms:
  nothing: []
  heavy can:
    - {kind: mass, object: can, kg: 8}
  slippery can:
    - {kind: friction, object: can, coefficient: 0.01}
  basket moved:
    - {kind: move, object: basket, by: [0, 0.06]}
  arm shoved:
    - {kind: push, object: gripper, force: [0, -60, 0], steps: 4}
  lets go:
    - {kind: actions, set: {gripper: -1}, after: 25, steps: 10}
  flails:
    - {kind: policy, policy: random, steps: 20}
