"""Open a checkpoint as the environment that it was taken from."""

import os
from collections.abc import Callable
from typing import Any

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.envs.options import Viewing
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.minicorp.market.market import Market
from simgen.world.blueprint import Blueprint

_KINDS = {kind.KIND: kind for kind in (TaskEnv, TaskVectorEnv)}
_COMPANIES: dict[str, Callable[[Checkpoint], Any]] = {
    MiniCorpEnv.KIND: MiniCorpEnv.resume,
    MiniCorpVectorEnv.KIND: MiniCorpVectorEnv.resume,
    Market.KIND: Market.from_checkpoint,
}


def resume(saved: Checkpoint | str | os.PathLike[str], **viewing: Any) -> Any:
    """An environment at the saved moment, ready to step. Its `observe()` gives the observation there.

    The checkpoint of a bare `Market` gives that.

    Args:
        viewing: Other `cameras`, `resolution`, `quality` or `render_mode` than it was saved with.
    """
    saved = saved if isinstance(saved, Checkpoint) else Checkpoint.load(saved)
    if saved.kind in _COMPANIES:
        if viewing:
            raise InputError(f"A company has nothing to draw, so leave out {', '.join(viewing)}.")
        return _COMPANIES[saved.kind](saved)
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
