"""What ``simgen generate`` was asked for: a dataset for each robot, and the tasks of each. It is all checked here."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simgen.assets import FAMILIES
from simgen.assets.shelf import offering
from simgen.core.errors import InputError, unknown
from simgen.datasets.contents import ONLY_TASK
from simgen.datasets.recipe import MAX_EPISODES, Recipe
from simgen.robots import Robot, load_robot
from simgen.tasks.library import TaskSource, designed_members, load_task
from simgen.tasks.spec import Task


class Order(NamedTuple):
    """One robot's dataset. `folder` is its place within ``out``: empty if there is only one."""

    folder: str
    robot: Robot
    tasks: dict[str, Task]


class Request(NamedTuple):
    """`many` says that the tasks are a suite's or a folder's, and `title` names the default ``out``."""

    orders: list[Order]
    many: bool
    title: str

    @property
    def alone(self) -> bool:
        """Whether it is one task, for one robot."""
        return not self.many and len(self.orders) == 1

    def settings(self) -> dict[str, Any]:
        """As plain data, and no deeper than need be, since a refusal names what has changed by its path."""
        by_folder = {}
        for folder, robot, tasks in self.orders:
            stated = {name: task.model_dump(mode="json") for name, task in tasks.items()}
            by_folder[folder] = {"robot": robot.model_dump(mode="json")} | ({"tasks": stated} if self.many else stated)
        return by_folder.get("", {"robots": by_folder})


def read_request(
    source: TaskSource, robots: Sequence[str | None], recipe: Recipe, assets: Path | None = None
) -> Request:
    """A robot of None is each task's own. Tasks go by name, so that a suite and a folder of it give the same data."""
    if assets is not None:
        with offering(assets):
            return read_request(source, robots, recipe)
    if not robots:
        raise InputError("robot=[] names no robot. Name one, or leave it out for each task's own.")
    found = designed_members(source)
    by_robot: dict[str, dict[str, Task]] = {}
    for robot in robots:
        for name, each in sorted(found.items()) if found else [(ONLY_TASK, source)]:
            try:
                task = load_task(each, robot)
            except InputError as error:
                raise InputError(f"In the task {name}: {error}") if found else error from None
            if by_robot.setdefault(task.robot, {}).setdefault(name, task) is not task:
                raise InputError(f"The robot {robot} is named twice. Name each once.")
    specs = {name: load_robot(name) for name in by_robot}
    orders = [Order(folder, specs[name], by_robot[name]) for name, folder in _folders(specs).items()]
    _check_counts([task for order in orders for task in order.tasks.values()], recipe)
    title = Path(str(source)).absolute().stem if found else orders[0].tasks[ONLY_TASK].instruction
    return Request(orders, bool(found), title)


def _folders(robots: dict[str, Robot]) -> dict[str, str]:
    """Each robot's own name, or where those are alike, as when a file was copied and edited, its file's."""
    if len(robots) == 1:
        return dict.fromkeys(robots, "")
    for names in ([robot.name for robot in robots.values()], [Path(source).stem for source in robots]):
        folders = ["-".join(re.findall("[a-z0-9_]+", name.lower()))[:60] for name in names]
        if all(folders) and len(set(folders)) == len(folders):
            return dict(zip(robots, folders, strict=True))
    raise InputError(
        "Each robot's data goes into a folder of its name, and two have the same. Give each its own `name`."
    )


def _check_counts(tasks: list[Task], recipe: Recipe) -> None:
    present = {item.category for task in tasks for item in task.scene.objects}
    for family in recipe.hold_out_objects:
        if family not in FAMILIES:
            raise unknown("object family", family, FAMILIES)
        if family not in present:
            raise InputError(f"No task has a {family} to hold out. They have: {', '.join(sorted(present))}.")
    if all(map(recipe.holds_out, tasks)):
        raise InputError(
            "hold_out_objects leaves no task to train on. It splits a suite or a folder. "
            "For unseen sizes and variants of one task's objects, use hold_out=[assets] with test_episodes."
        )
    if (total := sum(each.episodes for task in tasks for each in recipe.by_split(task).values())) > MAX_EPISODES:
        raise InputError(f"That is {total:,} episodes in all, and the limit is {MAX_EPISODES:,}. Ask for fewer.")
