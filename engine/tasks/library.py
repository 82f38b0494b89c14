"""Find the tasks that a user means: built-in ones by name, task files, suites, or a sentence."""

import os
import re
from collections.abc import Iterable, Mapping
from importlib.resources import as_file, files
from pathlib import Path

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.yaml_text import read_yaml
from simgen.robots import built_in_robots, load_robot
from simgen.tasks.language import parse_sentence
from simgen.tasks.spec import Task
from simgen.tasks.suites import MAX_TASKS, Suite, built_in_suite, built_in_suites

TaskSource = str | os.PathLike[str] | Task

TASK_FILE, TASKS_FOLDER = "task.yaml", "tasks"  # where a job leaves one task, and many

_BUILT_IN = files("simgen.configs") / "task"
_SUFFIXES = (".yaml", ".yml", ".json")
_MAX_LISTED = 60


def built_in_tasks() -> list[str]:
    """Those that belong to no suite."""
    return sorted(entry.name.removesuffix(".yaml") for entry in _BUILT_IN.iterdir() if entry.name.endswith(".yaml"))


def load_task(source: TaskSource, robot: str | None = None) -> Task:
    """The task as it is written, neither completed nor verified. `robot` replaces the one that it names."""
    task = source if isinstance(source, Task) else _read(source)
    return task.replace(robot=robot_name(str(robot or task.robot)))


def robot_name(name: str) -> str:
    """How a task names a robot: a built-in one in lower case, and a file by its full path. It must load."""
    load_robot(name)
    return name.lower() if name.lower() in built_in_robots() else str(Path(name).expanduser().resolve())


def members(source: TaskSource) -> dict[str, TaskSource] | None:
    """By name, what `load_task` takes for each task of a suite or a folder. None if `source` is one task.

    A built-in suite gives its sentences, and not the files that were designed from them.
    """
    if isinstance(source, str) and (name := _named(source, built_in_suites())):
        return dict(built_in_suite(name).tasks)
    if not isinstance(source, str | os.PathLike) or (isinstance(source, str) and _named(source, built_in_tasks())):
        return None
    path = os.path.expanduser(source)
    if os.path.isdir(path):
        found = _task_files(Path(path))
        if [file.name for file in found] == [TASK_FILE]:
            return None
        stems = [file.stem.casefold() for file in found]
        return {file.stem if stems.count(file.stem.casefold()) == 1 else file.name: file for file in found}
    if os.path.isfile(path) and _kind(Path(path)) == "suite":
        folder, entries = Path(path).parent, Suite.load(path).tasks.items()
        return {name: folder / os.path.expanduser(text) if _is_path(text, folder) else text for name, text in entries}
    return None


def designed_members(source: TaskSource) -> dict[str, TaskSource] | None:
    """As `members`, but a built-in suite's tasks are taken as they were designed, and not from their sentences."""
    found = members(source)
    suite = next((name for name in built_in_suites() if found == built_in_suite(name).tasks), None)
    return {name: f"{suite}/{name}" for name in found} if found and suite else found


def _named(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` spells, in any letter case and with any of - and _."""
    return {re.sub("[-_]", "", name): name for name in names}.get(re.sub("[-_]", "", text.strip().lower()))


def _is_path(text: str, folder: Path) -> bool:
    return text.lower().endswith(_SUFFIXES) or os.path.isfile(folder / text)


def _read(source: str | os.PathLike[str]) -> Task:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A task is a sentence, a task file or a built-in task's name, not {quoted(source)}.")
    text = os.fspath(source)
    if isinstance(source, str) and (task := _built_in(text)):
        return task
    file = os.path.expanduser(text)
    if (many := members(source)) is not None:
        if len(many) == 1:
            (only,) = many.values()
            if isinstance(only, Path) and only.is_file():
                return _beside_its_robot(Task.load(only), only)
        prefix = f"{suite}/" if isinstance(source, str) and (suite := _named(text, built_in_suites())) else ""
        listed = ", ".join([*many][:_MAX_LISTED]) + (" and more." if len(many) > _MAX_LISTED else ".")
        example = f"{prefix}{next(iter(many))}" if prefix else str(next(iter(many.values())))
        raise InputError(
            f"{text} holds {len(many)} tasks, and one is needed here. Name it, as in {example!r}. They are: {listed}"
        )
    if os.path.isdir(file):
        return _read(_task_files(Path(file))[0])
    if not isinstance(source, str) or _is_path(file, Path()):
        return _beside_its_robot(Task.load(file), Path(file))
    if re.fullmatch(r"\w+|\S*/\S*", text.strip()):
        names = [*built_in_tasks(), *built_in_suites()]
        raise InputError(f"{unknown('task', text, names)} Or give a task file, or a sentence in quotes.")
    return parse_sentence(text)


def _built_in(text: str) -> Task | None:
    """The task `NAME` or `SUITE/NAME`. A suite's task that has no file yet is read from its sentence."""
    first, _, rest = text.partition("/")
    if name := _named(text, built_in_tasks()):
        file = _BUILT_IN / f"{name}.yaml"
    elif rest and (suite := _named(first, built_in_suites())) and not os.path.exists(text):
        sentences = built_in_suite(suite).tasks
        if not (name := _named(rest, sentences)):
            raise unknown(f"task of {suite}", rest, sentences)
        if not (file := _BUILT_IN / suite / f"{name}.yaml").is_file():
            return parse_sentence(sentences[name])
    else:
        return None
    with as_file(file) as path:
        return Task.load(path)


def _task_files(folder: Path) -> list[Path]:
    """Its YAML files but those of other kinds, or failing that, those that a design left in its `tasks` folder."""
    try:
        found = sorted(p for p in folder.iterdir() if p.suffix.lower() in (".yaml", ".yml") and p.name[0] != ".")
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    if len(found) > MAX_TASKS:
        raise InputError(f"The folder {folder} holds {len(found):,} YAML files, and the limit is {MAX_TASKS:,}.")
    if found := [path for path in found if path.is_file() and _kind(path) == "task"]:
        return found
    if (folder / TASKS_FOLDER).is_dir():
        return _task_files(folder / TASKS_FOLDER)
    raise InputError(f"The folder {folder} holds 0 task files. Their names end in .yaml or .yml.")


def _kind(file: Path) -> str:
    """What a file says that it is. A broken one counts as a task, so that loading it reports the fault."""
    try:
        data = read_yaml(file)
    except InputError:
        return "task"
    if not isinstance(data, Mapping):
        return "task"
    if stamp := re.fullmatch(r"simgen\.(\w+)/\d+", str(data.get("format"))):
        return stamp[1]
    return "suite" if "tasks" in data else "task"


def _beside_its_robot(task: Task, file: Path) -> Task:
    """A robot file's path counts from the task file that names it."""
    if not task.robot.lower().endswith((".yaml", ".yml")):
        return task
    return task.replace(robot=str(file.parent / os.path.expanduser(task.robot)))
