"""Which physics runs a vector environment."""

from typing import Any

from simgen.core.errors import unknown
from simgen.core.extras import require
from simgen.envs.vector_env import TaskVectorEnv

BACKENDS = ("mujoco", "warp")


def vector_env_class(backend: str) -> type[TaskVectorEnv]:
    if backend not in BACKENDS:
        raise unknown("backend", backend, BACKENDS)
    if backend == "mujoco":
        return TaskVectorEnv
    require("gpu", "backend=warp", "mujoco_warp", "torch")
    from simgen.envs.warp_env import WarpVectorEnv

    return WarpVectorEnv


def make_vector_env(backend: str = "mujoco", **keywords: Any) -> TaskVectorEnv:
    return vector_env_class(backend)(**keywords)
