"""Run the expert in a native vector environment, and count its successes."""

import gymnasium as gym

import simgen

envs = gym.make_vec("simgen/PickPlace-v0", num_envs=8, threads=2)
expert = simgen.expert(envs)
observations, infos = envs.reset(seed=0)

episodes = successes = 0
while episodes < 16:
    observations, rewards, terminated, truncated, infos = envs.step(expert(observations))
    episodes += (terminated | truncated).sum()
    successes += infos["is_success"].sum()
print(f"{successes} of {episodes} episodes succeeded")
