"""Run the expert on a task, and say why each failed episode failed."""

from math import atan2
from typing import NamedTuple

import numpy as np

from simgen.physics.solids import Vector
from simgen.scenes.layout import LayoutError
from simgen.scenes.room import TABLE
from simgen.tasks.expert import Expert
from simgen.world.goals import REST_SPIN
from simgen.world.records import OUTCOMES, RUNNING, SUCCESS, TIMEOUT
from simgen.world.worlds import Worlds

# What each cause means, for people. They are the expert's setbacks, the episode's outcomes, and a failed layout.
CAUSES = {
    "no_room": "no layout has room for it",
    "no_grasp": "the gripper has no way to hold it",
    "does_not_fit": "it does not fit",
    "out_of_reach": "the arm cannot reach",
    "blocked": "something is in the way",
    "no_way": "the base has no way to get there",
    "slipped": "it slipped from the fingers",
    "toppled": "it is unstable where it is put",
    "stalled": "the arm got stuck",
    "disturbed": "it was knocked",
    "misshapen": "it did not end in the shape that was asked for",
    "spilled": "the liquid missed",
    "timeout": "time ran out",
    "unstable": "the simulation went unstable",
    "dropped": "something fell off the table",
    "broke_keep": "what had to be kept was not",
}


class Failure(NamedTuple):
    """`subject` was being handled, and `other` was in the way or too small.

    `starts` has the x, y and yaw at which everything began. `seed` and `scales` are what the trial was given.
    """

    cause: str
    subject: str
    other: str
    milestone: int
    starts: dict[str, Vector]
    step: int = 0
    seed: int = 0
    scales: tuple[float, ...] | None = None

    def __str__(self) -> str:
        involved = " and ".join(name for name in dict.fromkeys((self.subject, self.other)) if name and name != TABLE)
        return CAUSES[self.cause] + (f" ({involved})" if involved else "")


def failure_of(worlds: Worlds, world: int, expert: Expert | None) -> Failure | None:
    """Why an episode that has ended, or that the expert gave up, was no success."""
    outcome, milestone, step = (int(worlds.episodes[name][world]) for name in ("outcome", "milestone", "steps"))
    if outcome == SUCCESS:
        return None
    entities, steps = worlds.entities[world], worlds.blueprint.milestones
    poses = zip(worlds.names, entities["start_pos"].tolist(), entities["start_quat"].tolist(), strict=True)
    starts = {name: (pos[0], pos[1], 2 * atan2(quat[3], quat[0])) for name, pos, quat in poses}
    if outcome == TIMEOUT and milestone == len(steps) and entities["spin"].max() > REST_SPIN:
        return Failure("toppled", worlds.names[entities["spin"].argmax()], "", milestone, starts, step)
    if expert and outcome in (RUNNING, TIMEOUT) and (diagnosis := expert.diagnosis(world)).cause != "none":
        return Failure(*diagnosis, milestone, starts, step)
    return Failure(OUTCOMES[outcome], "", "", milestone, starts, step)


def trial(expert: Expert, seed: int, scales: np.ndarray | None = None) -> Failure | None:
    """One episode in the expert's first world."""
    worlds = expert.worlds
    try:
        worlds.reset(0, seed, scales)
    except LayoutError as error:
        failure: Failure | None = Failure(error.cause, error.subject, error.host, 0, {})
    else:
        while worlds.episodes["outcome"][0] == RUNNING and not expert.gave_up(0):
            worlds.step(expert.act(0))
        failure = failure_of(worlds, 0, expert)
    return failure and failure._replace(seed=seed, scales=None if scales is None else tuple(scales.tolist()))
