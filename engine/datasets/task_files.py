"""The task files in a dataset's folder, from which it can be made again on any machine."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from simgen.robots import Robot, built_in_robots
from simgen.robots.spec import ROBOT_FILE
from simgen.tasks.library import TASK_FILE, TASKS_FOLDER
from simgen.tasks.spec import Task


def save_tasks(root: Path, tasks: Mapping[str, Task], robot: Robot, many: bool) -> None:
    """Write ``task.yaml``, or for `many` ``tasks/NAME.yaml``. A robot that is not built in is saved beside them."""
    for name, task in tasks.items():
        if task.robot not in built_in_robots():
            robot.save(root / ROBOT_FILE)
            # Evidence is tied to the robot's path, which is of this machine.
            task = task.replace(robot=f"../{ROBOT_FILE}" if many else ROBOT_FILE, evidence=None)
        # A folder that holds task.yaml alone is read as one task, and not as a folder of them.
        own = f"{name}.yml" if f"{name}.yaml" == TASK_FILE else f"{name}.yaml"
        task.save(root / TASKS_FOLDER / own if many else root / TASK_FILE)


def copy_tasks(source: Path, root: Path) -> None:
    for path in (source / TASK_FILE, source / ROBOT_FILE, *source.glob(f"{TASKS_FOLDER}/[!.]*")):
        if path.is_file():
            (target := root / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
