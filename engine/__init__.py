"""simgen: a sentence becomes a verified robot task, a fast Gymnasium environment and a dataset. MiniCorp is
a company in a market, on the same core.

Importing it registers the environments. Everything heavy loads when it is first used.
"""

from typing import TYPE_CHECKING

from simgen.core.errors import CheckFailed, InputError, SimgenError
from simgen.core.lazy import lazy
from simgen.envs.registry import register
from simgen.physics.gl import survive_bad_setting

if TYPE_CHECKING:
    from simgen.commands.design import design
    from simgen.commands.evaluate import evaluate
    from simgen.commands.fork import fork
    from simgen.commands.generate import generate
    from simgen.commands.replay import replay
    from simgen.commands.train import train
    from simgen.core.checkpoint import Checkpoint
    from simgen.core.jobs import Job
    from simgen.envs.expert import ExpertPolicy as expert
    from simgen.envs.resume import resume
    from simgen.policies.following import load_policy
    from simgen.tasks.spec import Task

__all__ = [
    "CheckFailed",
    "Checkpoint",
    "InputError",
    "Job",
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

__getattr__, __dir__ = lazy(
    __name__,
    dict.fromkeys(["design", "evaluate", "fork", "generate", "replay", "train"], "commands")
    | {"Checkpoint": "core.checkpoint", "Job": "core.jobs", "Task": "tasks.spec", "resume": "envs.resume"}
    | {"expert": "envs.expert:ExpertPolicy", "load_policy": "policies.following"},
)

survive_bad_setting()
register()
