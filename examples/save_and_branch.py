"""Save the moment of a grasp, then see what comes of it with the real friction and with almost none."""

import gymnasium as gym

import simgen

env = gym.make("simgen/Lift-v0")
expert = simgen.expert(env)
gripped = env.unwrapped.observation_layout["box.gripped"]
observation, info = env.reset(seed=0)
while not observation[gripped].all():
    observation, *_ = env.step(expert(observation))
env.unwrapped.checkpoint().save("grasp.simgen")

for factor in (1, 0.002):
    branch = simgen.resume("grasp.simgen")
    branch.model.geom_friction[:] *= factor
    expert, terminated, truncated = simgen.expert(branch), False, False
    while not (terminated or truncated):
        _, _, terminated, truncated, info = branch.step(expert())
    print(f"{factor} times the friction: {info['outcome']}")
