"""The environment ids. Registering them imports nothing but Gymnasium."""

import gymnasium

# Each id's built-in task. `Task` takes any task as an argument.
ENVIRONMENTS = {
    "simgen/Task-v0": None,
    "simgen/Reach-v0": "reach",
    "simgen/Lift-v0": "lift",
    "simgen/PickPlace-v0": "pick_place",
    "simgen/Stack-v0": "stack",
    "simgen/OpenDrawer-v0": "open_drawer",
}


def register() -> None:
    for name, task in ENVIRONMENTS.items():
        if name not in gymnasium.registry:
            # No wrapper keeps time or order: a checkpoint could not see it, and a restored env needs no reset.
            gymnasium.register(
                name,
                entry_point="simgen.envs.task_env:TaskEnv",
                vector_entry_point="simgen.envs.vector_env:TaskVectorEnv",
                order_enforce=False,
                disable_env_checker=True,
                kwargs={"task": task} if task else {},
            )
