"""Run the expert on a task, and say why each failed episode failed."""

from typing import NamedTuple

import numpy as np

from simgen.physics.solids import Vector
from simgen.physics.spatial import vector
from simgen.scenes.layout import LayoutError
from simgen.scenes.room import TABLE
from simgen.tasks.expert import Expert
from simgen.world.records import OUTCOMES, RUNNING, SUCCESS, TIMEOUT
from simgen.world.worlds import Worlds

# What each cause means, for people. They are the expert's setbacks, the episode's outcomes, and a failed layout.
CAUSES = {
    "no_room": "no layout has room for it",
    "no_grasp": "the gripper has no way to hold it",
    "does_not_fit": "it does not fit",
    "out_of_reach": "the arm cannot reach",
    "blocked": "something is in the way",
    "slipped": "it slipped from the fingers",
    "stalled": "the arm got stuck",
    "disturbed": "it was knocked",
    "timeout": "time ran out",
    "unstable": "the simulation went unstable",
    "dropped": "something fell off the table",
    "broke_keep": "what had to be kept was not",
}


class Failure(NamedTuple):
    """`subject` was being handled, and `other` was in the way or too small. `starts` is where everything began."""

    cause: str
    subject: str
    other: str
    milestone: int
    starts: dict[str, Vector]

    def __str__(self) -> str:
        involved = " and ".join(name for name in (self.subject, self.other) if name and name != TABLE)
        return CAUSES[self.cause] + (f" ({involved})" if involved else "")


def failure_of(worlds: Worlds, world: int, expert: Expert | None) -> Failure | None:
    """Why an episode that has ended, or that the expert gave up, was no success."""
    outcome, milestone = (int(worlds.episodes[name][world]) for name in ("outcome", "milestone"))
    if outcome == SUCCESS:
        return None
    starts = {name: vector(pos) for name, pos in zip(worlds.names, worlds.entities["start_pos"][world], strict=True)}
    if expert and outcome in (RUNNING, TIMEOUT) and (diagnosis := expert.diagnosis(world)).cause != "none":
        return Failure(*diagnosis, milestone, starts)
    return Failure(OUTCOMES[outcome], "", "", milestone, starts)


def trial(expert: Expert, seed: int, scales: np.ndarray | None = None) -> Failure | None:
    """One episode in the expert's first world."""
    worlds = expert.worlds
    try:
        worlds.reset(0, seed, scales)
    except LayoutError as error:
        return Failure(error.cause, error.subject, error.host, 0, {})
    while worlds.episodes["outcome"][0] == RUNNING and not expert.gave_up(0):
        worlds.step(expert.act(0))
    return failure_of(worlds, 0, expert)
