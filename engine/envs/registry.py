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
MULTI_TASK = "simgen/MultiTask-v0"  # for `make_vec` only
MINICORP = "simgen/MiniCorp-v0"


def register() -> None:
    for name, task in ENVIRONMENTS.items():
        _register(name, "task_env:TaskEnv", "backends:make_vector_env", {"task": task} if task else {})
    _register(MULTI_TASK, "multi_task_env:refuse_single", "multi_task_env:MultiTaskVectorEnv", {})
    _register(MINICORP, "company_env:MiniCorpEnv", "company_vector_env:MiniCorpVectorEnv", {})


def _register(name: str, single: str, vector: str, keywords: dict[str, str]) -> None:
    if name not in gymnasium.registry:
        # No wrapper keeps time or order: a checkpoint could not see it, and a restored env needs no reset.
        gymnasium.register(
            name,
            entry_point=f"simgen.envs.{single}",
            vector_entry_point=f"simgen.envs.{vector}",
            order_enforce=False,
            disable_env_checker=True,
            kwargs=keywords,
        )
