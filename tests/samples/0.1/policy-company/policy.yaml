format: simgen.policy/1
algo: ppo
width: 8
depth: 2
trained_on: minicorp
