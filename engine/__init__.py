"""simgen: a sentence becomes a verified robot task, a fast Gymnasium environment and a dataset. MiniCorp is
a company in a market, on the same core.

Importing it registers the environments. Everything heavy loads when it is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

from simgen.core.errors import CheckFailed, InputError, SimgenError
from simgen.envs.registry import register
from simgen.physics.gl import survive_bad_setting

if TYPE_CHECKING:
    from simgen.commands.design import design
    from simgen.commands.evaluate import evaluate
    from simgen.commands.fork import fork
    from simgen.commands.generate import generate
    from simgen.commands.replay import replay
    from simgen.commands.train import train
    from simgen.envs.expert import ExpertPolicy as expert
    from simgen.envs.resume import resume
    from simgen.policies.following import load_policy
    from simgen.tasks.spec import Task

__all__ = [
    "CheckFailed",
    "InputError",
    "SimgenError",
    "Task",
    "design",
    "evaluate",
    "expert",
    "fork",
    "generate",
    "load_policy",
    "replay",
    "resume",
    "train",
]

_LAZY = {
    "Task": ("simgen.tasks.spec", "Task"),
    "design": ("simgen.commands", "design"),
    "evaluate": ("simgen.commands", "evaluate"),
    "expert": ("simgen.envs.expert", "ExpertPolicy"),
    "fork": ("simgen.commands", "fork"),
    "generate": ("simgen.commands", "generate"),
    "load_policy": ("simgen.policies.following", "load_policy"),
    "replay": ("simgen.commands", "replay"),
    "resume": ("simgen.envs.resume", "resume"),
    "train": ("simgen.commands", "train"),
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'simgen' has no attribute {name!r}")
    module, attribute = _LAZY[name]
    return getattr(importlib.import_module(module), attribute)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})


survive_bad_setting()
register()
