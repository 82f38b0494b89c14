"""Try a robot that is new: the expert picks something up with it, and puts it somewhere."""

import contextlib
import copy
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simgen.core.errors import InputError
from simgen.core.seeding import derive
from simgen.robots.importing.conversion import FITTED, GripperChoice, Imported
from simgen.robots.importing.notes import Notes
from simgen.robots.spec import Robot, carrying
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.embodiment import too_wide
from simgen.tasks.expert import Expert
from simgen.tasks.library import load_task
from simgen.tasks.refinement.trials import trial
from simgen.world.blueprint import Blueprint
from simgen.world.worlds import Worlds

TASKS = ("put the can in the basket", "put the box in the basket")  # the second for a gripper that no can fits
EPISODES = 10


class Episode(NamedTuple):
    blueprint: Blueprint
    scales: np.ndarray
    states: list[np.ndarray]


class RobotTrial(NamedTuple):
    """`failures` counts the episodes by cause. `shown` is the first that succeeded, or else the last that began."""

    task: str
    successes: int
    failures: dict[str, int]
    shown: Episode | None

    @property
    def works(self) -> bool:
        return 2 * self.successes >= EPISODES


class _Filmed(Worlds):
    states: list[np.ndarray]

    def step(self, actions: np.ndarray, worlds: np.ndarray | None = None) -> None:
        super().step(actions, worlds)
        self.states.append(self.batch.state[0].copy())


def import_and_try(
    convert: Callable[[Notes, GripperChoice], Imported], notes: Notes, gripper: GripperChoice, seed: int
) -> tuple[Imported, Notes, RobotTrial]:
    """If the file's own gripper fails the trial and a parallel one passes it, that one is taken."""
    imported = convert(told := copy.deepcopy(notes), gripper)
    if not (tried := try_robot(imported.robot, seed)).works and imported.gripper != FITTED:
        with contextlib.suppress(InputError):
            other = convert(retold := copy.deepcopy(notes), "parallel")
            if (retried := try_robot(other.robot, seed)).works:
                retold.lack(
                    f"Its own gripper, taken as {imported.gripper}, passed {tried.successes} of {EPISODES} episodes. "
                    "A parallel one of simgen's replaces it"
                )
                return other, retold, retried
    return imported, told, tried


def try_robot(robot: Robot, seed: int) -> RobotTrial:
    name = "/on trial.yaml"
    with carrying({name: robot}):
        task = TASKS[bool(too_wide(complete(load_task(TASKS[0], name)), "can"))]
        try:
            worlds = _Filmed(build_blueprint(load_task(task, name)))
        except InputError as error:
            return RobotTrial(task, 0, {str(error).removesuffix("."): EPISODES}, None)
        expert, failures, shown = Expert(worlds), Counter[str](), None
        for episode in range(EPISODES):
            worlds.states = []
            failure = trial(expert, derive(seed, "robot trial", episode))
            if worlds.states and failures.total() == episode:
                shown = Episode(worlds.blueprint, worlds.scales[0].copy(), worlds.states)
            failures.update([str(failure)] if failure else [])
    return RobotTrial(task, EPISODES - failures.total(), dict(failures), shown)
