"""Open a checkpoint as the environment that it was taken from."""

import os
from collections.abc import Callable
from typing import Any

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.envs.backends import vector_env_class
from simgen.envs.base import RobotEnv
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.envs.multi_task_env import MultiTaskVectorEnv, batches_of
from simgen.envs.options import Viewing
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.market.market import Market
from simgen.world.blueprint import Blueprint

_KINDS: dict[str, Callable[[], type[RobotEnv]]] = {
    TaskEnv.KIND: lambda: TaskEnv,
    TaskVectorEnv.KIND: lambda: TaskVectorEnv,
    "warp_vector_env": lambda: vector_env_class("warp"),  # which needs an extra
}
_COMPANIES: dict[str, Callable[[Checkpoint], Any]] = {
    MiniCorpEnv.KIND: MiniCorpEnv.resume,
    MiniCorpVectorEnv.KIND: MiniCorpVectorEnv.resume,
    Market.KIND: Market.from_checkpoint,
}


def _firm_env(saved: Checkpoint, agents: Any) -> Any:
    from simgen.envs.firm_env import FirmEnv  # which needs an extra

    return FirmEnv.resume(saved, agents)


_FIRMS: dict[str, Callable[[Checkpoint, Any], Any]] = {Firm.KIND: Firm.from_checkpoint, "firm_env": _firm_env}


def resume(saved: Checkpoint | str | os.PathLike[str], *, agents: Any = None, **viewing: Any) -> Any:
    """An environment at the saved moment, ready to step. Its `observe()` gives the observation there.

    The checkpoint of a bare `Market` or `Firm` gives that.

    Args:
        agents: Of a firm, for the roles that had a model or a user's code, or that are to change hands.
        viewing: Other `cameras`, `resolution`, `quality` or `render_mode` than it was saved with.
    """
    saved = saved if isinstance(saved, Checkpoint) else Checkpoint.load(saved)
    if viewing and saved.kind in (*_COMPANIES, *_FIRMS):
        raise InputError(f"A company has nothing to draw, so leave out {', '.join(viewing)}.")
    if saved.kind in _FIRMS:
        return _FIRMS[saved.kind](saved, agents)
    if agents is not None:
        raise InputError(f"Only a firm has agents, and that is a checkpoint of a {quoted(saved.kind)}.")
    if saved.kind in _COMPANIES:
        return _COMPANIES[saved.kind](saved)
    if saved.kind == MultiTaskVectorEnv.KIND:
        if viewing:
            raise InputError(f"An environment of many tasks gives only states, so leave out {', '.join(viewing)}.")
        return MultiTaskVectorEnv.resumed(saved, [resume(each) for each in batches_of(saved)])
    if saved.kind not in _KINDS or not {"task", "blueprint", "viewing", "keys"} <= set(saved.meta):
        raise InputError(f"This version of simgen cannot resume that checkpoint, whose kind is {quoted(saved.kind)}.")
    env = _KINDS[saved.kind]().from_blueprint(
        saved.meta["task"],
        Blueprint.parse(saved.meta["blueprint"], "The checkpoint's scene"),
        Viewing.parse(saved.meta["viewing"] | viewing, "The keywords of resume"),
        count=len(saved.meta["keys"]),
    )
    env._load(saved)
    return env
