"""The last moment of a failed trial, as a checkpoint."""

from simgen.core.checkpoint import Checkpoint
from simgen.envs.options import Viewing
from simgen.envs.task_env import TaskEnv
from simgen.tasks.refinement import Card


def last_moment(card: Card) -> Checkpoint | None:
    """What `simgen.resume` opens at the end of the card's trial. None if it failed for want of a layout."""
    failure, worlds = card.replay()
    if failure is None or not failure.starts:
        return None
    meta = {
        "task": card.task.model_dump(mode="json"),
        "blueprint": worlds.blueprint.model_dump(mode="json"),
        "viewing": Viewing().model_dump(mode="json"),
        "keys": [list(key) for key in worlds.keys],
    }
    return Checkpoint(TaskEnv.KIND, meta, worlds.snapshot())
