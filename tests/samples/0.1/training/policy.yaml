format: simgen.policy/1
algo: ppo
width: 8
depth: 1
trained_on: minicorp
