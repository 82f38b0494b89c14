"""The skills. Each plans a motion from the present state, so planning again is how it retries.

A new one is a file here and a line in this table.
"""

from collections.abc import Callable
from typing import NamedTuple

from simgen.tasks.motion.waypoints import Waypoint
from simgen.tasks.skills import hand_over, handle, lift, lift_together, pick, place, pour, press, push, reach, slide
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.soft import fold, lay, stow


class Skill(NamedTuple):
    """`steps` is its share of the default time limit: about twice what it takes, to leave room for a retry.

    One that is `two_handed` chooses its arms itself. For the others, the expert does.
    """

    plan: Callable[[Situation], list[Waypoint]]
    steps: int
    two_handed: bool = False


MATERIAL_SKILLS = {  # for cloth, rope and liquids
    "fold": Skill(fold.plan, 380),
    "lay": Skill(lay.plan, 600),
    "stow": Skill(stow.plan, 380),
    "pick_to_pour": Skill(pour.pick, 140),
    "pour": Skill(pour.plan, 330),
    "carry": Skill(pour.carry, 300),
}
SKILLS: dict[str, Skill] = {
    "reach": Skill(reach.plan, 60),
    "pick": Skill(pick.plan, 120),
    "lift": Skill(lift.plan, 30),
    "take": Skill(hand_over.plan, 180, two_handed=True),
    "hand_over": Skill(hand_over.plan, 200, two_handed=True),
    "lift_together": Skill(lift_together.plan, 300, two_handed=True),
    "place": Skill(place.plan, 130),
    "stack": Skill(place.plan, 130),
    "insert": Skill(place.plan, 180),
    "hang": Skill(place.plan, 220),
    "reorient": Skill(place.plan, 150),
    "clear": Skill(place.plan, 130),
    "take_lid_off": Skill(place.plan, 130),
    "put_lid_on": Skill(place.plan, 130),
    "push": Skill(push.plan, 400),
    "slide": Skill(slide.plan, 160),
    "press": Skill(press.plan, 140),
    "turn": Skill(handle.plan, 160),
    "open_drawer": Skill(handle.plan, 170),
    "close_drawer": Skill(handle.plan, 170),
    "open_door": Skill(handle.plan, 230),
    "close_door": Skill(handle.plan, 230),
    "open_lid": Skill(handle.plan, 200),
    "close_lid": Skill(handle.plan, 200),
    **MATERIAL_SKILLS,
}
