"""Lift a wide thing with both arms: one takes hold, then the other opposite it, and they rise as one."""

from math import dist

from simgen.physics.spatial import add, times
from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE, Hold, end_holds, holds, rehearse_grasp, way_in
from simgen.tasks.skills.lift import SPARE_HEIGHT
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import bottom, holders, middle
from simgen.world.predicates.hand import HANDS, HELD_UP

OFF_CENTER = 0.03  # m by which the middle of the two holds may miss the thing's own
SIDE_COST = 10.0  # places in the ranking, for a metre further from the arm's own shoulder
MAX_HOLDS = 24
LIFT_SPEED = 0.4


def plan(situation: Situation) -> list[Waypoint]:
    subject, rehearsal = situation.subject, situation.rehearsal
    now = holders(situation.entities[subject])
    if situation.holds_now():
        return []
    if now == HANDS["in_both_hands"]:
        end = situation.tool.raised(_missing(situation))
        return [Waypoint(end, SHUT, 2 * PRECISE, LIFT_SPEED, holding=subject, together=True)]
    mover = situation.using(0 if now == HANDS["in_right_hand"] else int(bool(now)))
    start = rehearsal.mark()
    options = _opposite(mover, situation.tool_of(1 - mover.hand)) if now else _own_side_first(mover)

    def attempt(hold: Hold) -> list[Waypoint]:
        _rehearse(mover, hold)
        if not now:
            other = mover.using(1 - mover.hand)
            other.first_that_works(_opposite(other, hold.pose), lambda second: _rehearse(other, second), subject)
        rehearsal.rewind(start)
        return way_in(mover, subject, hold)

    return mover.first_that_works(options, attempt, subject)


def _missing(situation: Situation) -> float:
    entity = situation.entities[situation.subject]
    return max(float(entity.start_bottom + HELD_UP + SPARE_HEIGHT - bottom(entity)), 4 * PRECISE)


def _rehearse(situation: Situation, hold: Hold) -> None:
    """The grasp and the rise. The rehearsal is left at the grasp."""
    rehearse_grasp(situation, situation.subject, hold)
    grasped = situation.rehearsal.mark()
    situation.rehearsal.ignore([situation.subject, *situation.riders(situation.subject)])
    situation.rehearsal.creep(hold.pose.raised(_missing(situation)), CLEARANCE, leaving=True)
    situation.rehearsal.rewind(grasped)


def _own_side_first(situation: Situation) -> list[Hold]:
    found = [*holds(situation, situation.subject), *end_holds(situation, situation.subject)]
    costs = [k / len(found) + SIDE_COST * situation.distance(hold.pose.pos) for k, hold in enumerate(found)]
    return [hold for _, hold in sorted(zip(costs, found, strict=True))]


def _opposite(situation: Situation, first: Pose) -> list[Hold]:
    center = middle(situation.entities[situation.subject])[:2]
    across = (
        hold
        for hold in _own_side_first(situation)
        if dist(times(add(hold.pose.pos, first.pos), 0.5)[:2], center) < OFF_CENTER
    )
    return list(across)[:MAX_HOLDS]
