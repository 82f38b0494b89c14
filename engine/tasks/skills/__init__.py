"""The skills. Each plans a motion from the present state, so planning again is how it retries.

A new one is a file here and a line in this table.
"""

from collections.abc import Callable
from typing import NamedTuple

from simgen.tasks.motion.waypoints import Waypoint
from simgen.tasks.skills import drawer, lift, pick, place, reach
from simgen.tasks.skills.situation import Situation


class Skill(NamedTuple):
    """`steps` is its share of the default time limit: about twice what it takes, to leave room for a retry."""

    plan: Callable[[Situation], list[Waypoint]]
    steps: int


SKILLS: dict[str, Skill] = {
    "reach": Skill(reach.plan, 60),
    "pick": Skill(pick.plan, 120),
    "lift": Skill(lift.plan, 30),
    "place": Skill(place.plan, 130),
    "stack": Skill(place.plan, 130),
    "open_drawer": Skill(drawer.plan_open, 170),
    "close_drawer": Skill(drawer.plan_close, 170),
}
