"""Open a checkpoint as the environment that it was taken from."""

import os
from typing import Any

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.envs.options import Viewing
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.world.blueprint import Blueprint

_KINDS = {kind.KIND: kind for kind in (TaskEnv, TaskVectorEnv)}


def resume(saved: Checkpoint | str | os.PathLike[str], **viewing: Any) -> TaskEnv | TaskVectorEnv:
    """An environment at the saved moment, ready to step. Its `observe()` gives the observation there.

    Args:
        viewing: Other `cameras`, `resolution`, `quality` or `render_mode` than it was saved with.
    """
    saved = saved if isinstance(saved, Checkpoint) else Checkpoint.load(saved)
    if saved.kind not in _KINDS or not {"task", "blueprint", "viewing", "keys"} <= set(saved.meta):
        raise InputError(f"This version of simgen cannot resume that checkpoint, whose kind is {quoted(saved.kind)}.")
    env = _KINDS[saved.kind].from_blueprint(
        saved.meta["task"],
        Blueprint.parse(saved.meta["blueprint"], "The checkpoint's scene"),
        Viewing.parse(saved.meta["viewing"] | viewing, "The keywords of resume"),
        count=len(saved.meta["keys"]),
    )
    env._load(saved)
    return env
