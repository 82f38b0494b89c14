"""Find the tasks that a user means: built-in ones by name, task files, suites, or a sentence."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from simgen import configs
from simgen.core.errors import InputError, quoted, unknown
from simgen.core.yaml_text import read_yaml
from simgen.robots import built_in_robots, load_robot
from simgen.robots.spec import robot_file
from simgen.tasks.embodiment import scaled_size
from simgen.tasks.language import parse_sentence
from simgen.tasks.refinement.evidence import as_stated
from simgen.tasks.spec import Task
from simgen.tasks.suites import MAX_TASKS, Suite, built_in_suite, built_in_suites

TaskSource = str | os.PathLike[str] | Task

TASK_FILE, TASKS_FOLDER = "task.yaml", "tasks"  # where a job leaves one task, and many

_SUFFIXES = (".yaml", ".yml", ".json")
_MAX_LISTED = 60


def built_in_tasks() -> list[str]:
    """Those that belong to no suite."""
    return configs.names("task")


def load_task(source: TaskSource, robot: str | None = None) -> Task:
    """The task as it is written, neither completed nor verified.

    `robot` replaces the one that it names. What `design` chose for that one is then open again, and resized to suit.
    """
    task = source if isinstance(source, Task) else _read(source)
    name = robot_name(str(robot or task.robot))
    if not robot or _same_robot(name, task.robot):
        return task.replace(robot=name)
    task, known = as_stated(task), task.robot.lower() in built_in_robots()
    factor = load_robot(name).object_scale / (load_robot(task.robot).object_scale if known else 1.0)
    objects = [o.replace(size_hint=scaled_size(o, factor)) if o.size_hint else o for o in task.scene.objects]
    return task.replace(robot=name, scene=task.scene.replace(objects=objects))


def _same_robot(name: str, other: str) -> bool:
    return name in (other.lower(), str(Path(os.path.expanduser(other)).resolve()))


def robot_name(name: str) -> str:
    """How a task names a robot: a built-in one in lower case, and a file by its full path. It must load."""
    load_robot(name)
    return name.lower() if name.lower() in built_in_robots() else str(robot_file(name).resolve())


def members(source: TaskSource) -> dict[str, TaskSource] | None:
    """By name, what `load_task` takes for each task of a suite or a folder. None if `source` is one task.

    A built-in suite gives its sentences, and not the files that were designed from them.
    """
    if isinstance(source, str) and (name := _named(source, built_in_suites())):
        return _with_robot(built_in_suite(name), built_in_suite(name).tasks, Path())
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
        folder, suite = Path(path).parent, Suite.load(path)
        entries = {n: folder / os.path.expanduser(t) if _is_path(t, folder) else t for n, t in suite.tasks.items()}
        return _with_robot(suite, entries, folder)
    return None


def _with_robot(suite: Suite, entries: Mapping[str, TaskSource], folder: Path) -> dict[str, TaskSource]:
    if suite.robot is None:
        return dict(entries)
    robot = suite.robot if suite.robot.lower() in built_in_robots() else str(folder / os.path.expanduser(suite.robot))
    return {name: load_task(entry, robot) for name, entry in entries.items()}


def designed_members(source: TaskSource) -> dict[str, TaskSource] | None:
    """As `members`, but a built-in suite's tasks are taken as they were designed, and not from their sentences."""
    if isinstance(source, str) and (suite := _named(source, built_in_suites())):
        return {name: f"{suite}/{name}" for name in built_in_suite(suite).tasks}
    return members(source)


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
        file = configs.file("task", name)
    elif rest and (suite := _named(first, built_in_suites())) and not os.path.exists(text):
        sentences = built_in_suite(suite).tasks
        if not (name := _named(rest, sentences)):
            raise unknown(f"task of {suite}", rest, sentences)
        if not (file := configs.file(f"task/{suite}", name)).is_file():
            return load_task(parse_sentence(sentences[name]), built_in_suite(suite).robot)
    else:
        return None
    return Task.load(file)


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
