"""Find out what a path holds, and open it as a `Source`."""

from pathlib import Path

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.datasets.episodes import is_dataset
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.studies.firm.stored import is_run
from simgen.studies.fork import folder
from simgen.studies.fork.company import opening as companies
from simgen.studies.fork.company.source import CompanySource
from simgen.studies.fork.robot import opening as robots
from simgen.studies.fork.robot.source import RobotSource
from simgen.studies.fork.source import Conditions, Source

SOURCES: dict[str, type[Source]] = {kind.KIND: kind for kind in (RobotSource, CompanySource)}


def open_source(path: Path, episode: int, conditions: Conditions) -> Source:
    """`episode` is a dataset's episode, a company run's or a checkpoint's world, or a fork's branch.

    The policy or agents of `conditions` act after a checkpoint. Nothing that a file names is imported or contacted.
    """
    if folder.is_fork(path):
        return folder.open_branch(path, episode, SOURCES)
    source: Source
    if not path.exists():
        raise InputError(f"{path} does not exist. Give a dataset, a company run, a checkpoint or a fork.")
    if is_run(path):
        source = companies.from_run(path, episode)
    elif is_dataset(path):
        source = robots.from_dataset(path, episode)
    elif (path / ".job").is_dir() and not (path / "summary.json").exists():
        raise InputError(f"{path} holds a job that has not finished. Run its command again to resume it.")
    elif path.is_dir():
        raise InputError(f"{path} is not a dataset, a company run or a fork. Give one of those, or a checkpoint.")
    else:
        source = _from_checkpoint(Checkpoint.load(path), path, episode, conditions)
    source.lineage = [{"source": path.resolve().name, "episode": episode, "fingerprint": source.fingerprint()}]
    return source


def _from_checkpoint(saved: Checkpoint, path: Path, episode: int, conditions: Conditions) -> Source:
    if saved.kind in (TaskEnv.KIND, TaskVectorEnv.KIND):
        return robots.from_checkpoint(saved, episode, conditions.policy or "expert")
    if saved.kind in companies.KINDS:
        return companies.from_checkpoint(saved, episode, conditions.agents)
    raise InputError(f"{path} is a checkpoint of a {quoted(saved.kind)}, which this simgen cannot fork.")
