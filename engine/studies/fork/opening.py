"""Find out what a path holds, and open it as a `Source`."""

from pathlib import Path

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.datasets.episodes import is_dataset
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.studies.fork import folder
from simgen.studies.fork.robot import opening as robots
from simgen.studies.fork.robot.source import RobotSource
from simgen.studies.fork.source import Source

SOURCES: dict[str, type[Source]] = {kind.KIND: kind for kind in (RobotSource,)}


def open_source(path: Path, episode: int, policy: str | None) -> Source:
    """`episode` is a dataset's episode, a company run's or a checkpoint's world, or a fork's branch.

    `policy` acts after a robot's checkpoint. Nothing that the path's files name is imported or contacted.
    """
    if folder.is_fork(path):
        return folder.open_branch(path, episode, SOURCES)
    source: Source
    if is_dataset(path):
        source = robots.from_dataset(path, episode)
    elif (path / ".job").is_dir() and not (path / "summary.json").exists():
        raise InputError(f"{path} holds a job that has not finished. Run its command again to resume it.")
    elif path.is_dir():
        raise InputError(f"{path} is not a dataset, a company run or a fork. Give one of those, or a checkpoint.")
    else:
        source = _from_checkpoint(Checkpoint.load(path), path, episode, policy)
    source.lineage = [{"source": path.resolve().name, "episode": episode, "fingerprint": source.fingerprint()}]
    return source


def _from_checkpoint(saved: Checkpoint, path: Path, episode: int, policy: str | None) -> Source:
    if saved.kind in (TaskEnv.KIND, TaskVectorEnv.KIND):
        return robots.from_checkpoint(saved, episode, policy or "expert")
    raise InputError(f"{path} is a checkpoint of a {quoted(saved.kind)}, which this simgen cannot fork.")
