"""Find the task that a user means: a built-in one by name, a task file, or a sentence."""

import os
import re
from importlib.resources import as_file, files
from pathlib import Path

from simgen.core.errors import InputError, quoted, unknown
from simgen.robots import built_in_robots, load_robot
from simgen.tasks.language import parse_sentence
from simgen.tasks.spec import Task

TaskSource = str | os.PathLike[str] | Task

_BUILT_IN = files("simgen.configs") / "task"


def built_in_tasks() -> list[str]:
    return sorted(entry.name.removesuffix(".yaml") for entry in _BUILT_IN.iterdir() if entry.name.endswith(".yaml"))


def load_task(source: TaskSource, robot: str | None = None) -> Task:
    """The task as it is written, neither completed nor verified. `robot` replaces the one that it names."""
    task = source if isinstance(source, Task) else _read(source)
    name = str(robot or task.robot)
    load_robot(name)
    known = name.lower() in built_in_robots()
    return task.replace(robot=name.lower() if known else str(Path(name).expanduser().resolve()))


def _read(source: str | os.PathLike[str]) -> Task:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A task is a sentence, a task file or a built-in task's name, not {quoted(source)}.")
    text = os.fspath(source)
    names = {name.replace("_", ""): name for name in built_in_tasks()}
    if isinstance(source, str) and (name := names.get(re.sub("[-_]", "", text.strip().lower()))):
        with as_file(_BUILT_IN / f"{name}.yaml") as path:
            return Task.load(path)
    file = os.path.expanduser(text)
    if os.path.isdir(file):
        found = sorted(path for path in Path(file).iterdir() if path.suffix.lower() in (".yaml", ".yml"))
        if len(found) != 1:
            raise InputError(f"The folder {text} holds {len(found)} task files, and not one. Name the file.")
        return _read(found[0])
    if not isinstance(source, str) or text.lower().endswith((".yaml", ".yml", ".json")) or os.path.isfile(file):
        return _beside_its_robot(Task.load(file), Path(file))
    if re.fullmatch(r"\w+", text.strip()):
        raise InputError(f"{unknown('task', text, names.values())} Or give a task file, or a sentence in quotes.")
    return parse_sentence(text)


def _beside_its_robot(task: Task, file: Path) -> Task:
    """A robot file's path counts from the task file that names it."""
    if not task.robot.lower().endswith((".yaml", ".yml")):
        return task
    return task.replace(robot=str(file.parent / os.path.expanduser(task.robot)))
