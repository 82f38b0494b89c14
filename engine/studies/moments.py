"""The last moment of a failed trial, as a checkpoint."""

from simgen.core.checkpoint import Checkpoint
from simgen.envs.options import Viewing
from simgen.envs.task_env import TaskEnv
from simgen.tasks.refinement import Card
from simgen.world.worlds import Worlds


def last_moment(card: Card, worlds: Worlds) -> Checkpoint:
    """What `simgen.resume` opens. `worlds` is at the end of the card's trial."""
    meta = {
        "task": card.task.model_dump(mode="json"),
        "blueprint": worlds.blueprint.model_dump(mode="json"),
        "viewing": Viewing().model_dump(mode="json"),
        "keys": [list(key) for key in worlds.keys],
    }
    return Checkpoint(TaskEnv.KIND, meta, worlds.snapshot())
