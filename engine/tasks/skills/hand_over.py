"""Hold a thing up in a named hand, or in both on its way from one to the other.

Each plan moves one arm, and which it is follows from who holds the thing now.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from math import pi

from simgen.physics.spatial import UP, add, compose, norm, sub, times, turn
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Setback, Waypoint
from simgen.tasks.skills import lift
from simgen.tasks.skills.grasping import PRECISE, ROUGH, Hold, end_holds, holds, rehearse_grasp, way_in, way_out
from simgen.tasks.skills.place import way_up
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import bottom, holders, middle
from simgen.world.predicates.hand import HANDS, HELD_UP

MEETING_HEIGHTS = (0.14, 0.2)  # m over the table
MEETING_TURNS = 12
MAX_HOLDS, MAX_MEETINGS = 16, 5
FINGER_GAP = 0.004  # m between the two hands
ALOFT = HELD_UP + 0.02  # m


def plan(situation: Situation) -> list[Waypoint]:
    entity = situation.entities[situation.subject]
    now, wanted = holders(entity), HANDS[situation.milestones[0].condition.predicate]
    if not now:
        return _take(situation.using(1 if wanted == HANDS["in_right_hand"] else 0))
    if now & ~wanted and now & wanted:
        return way_out(situation.using((now & ~wanted) >> 1))
    if now == wanted:
        return [] if situation.holds_now() or now == HANDS["in_both_hands"] else lift.plan(situation.using(now >> 1))
    return _pass_on(situation.using(now >> 1))


def _take(situation: Situation) -> list[Waypoint]:
    """If the other hand is to have it next, by a hold that leaves it room."""
    subject, rehearsal = situation.subject, situation.rehearsal
    passing = any(step.skill == "hand_over" for step in situation.milestones[:2])
    now = rehearsal.mark()

    def attempt(hold: Hold) -> list[Waypoint]:
        rehearse_grasp(situation, subject, hold)
        lift.rehearse(situation, subject, hold.pose)
        if passing:
            _meeting(situation, hold.pose)
        rehearsal.rewind(now)
        return way_in(situation, subject, hold)

    options = _ends_first(situation) if passing else [*holds(situation, subject), *holds(situation, subject, True)]
    return situation.first_that_works(options, attempt, subject)


def _ends_first(situation: Situation) -> list[Hold]:
    subject = situation.subject
    groups = (end_holds(situation, subject), holds(situation, subject, slanted=True), holds(situation, subject))
    return [hold for group in groups for hold in group[:MAX_HOLDS]]


def _pass_on(giver: Situation) -> list[Waypoint]:
    subject, rehearsal = giver.subject, giver.rehearsal
    entity, now = giver.entities[subject], rehearsal.mark()
    if bottom(entity) - entity.start_bottom > ALOFT:
        with suppress(Setback):
            taker = giver.using(1 - giver.hand)
            return taker.first_that_works(_ends_first(taker), lambda hold: _reach_for(taker, hold), subject)
        rehearsal.rewind(now)
    departure = lift.take_out(giver, subject, giver.tool, way_up(giver, subject))
    lifted = rehearsal.mark()
    end = _meeting(giver, giver.tool)
    rehearsal.rewind(lifted)
    *corners, _ = find_route(rehearsal, departure[-1], end, giver.home)
    way = [Waypoint(pose, SHUT, ROUGH, holding=subject) for pose in (*departure, *corners)]
    return [*way, Waypoint(end, SHUT, PRECISE / 2, settle=True, holding=subject)]


def _reach_for(taker: Situation, hold: Hold) -> list[Waypoint]:
    start = taker.rehearsal.mark()
    _rehearse_taking(taker, hold)
    taker.rehearsal.rewind(start)
    return way_in(taker, taker.subject, hold)


def _rehearse_taking(taker: Situation, hold: Hold) -> None:
    """Open fingers may pass round the giver's, so they are checked again once they are shut."""
    rehearse_grasp(taker, taker.subject, hold)
    taker.rehearsal.ignore([taker.subject])
    taker.rehearsal.check(FINGER_GAP)


def _meeting(giver: Situation, tool: Pose) -> Pose:
    """Where to bring a tool that holds the subject from `tool`, so that the other hand can take it too."""
    subject, rehearsal = giver.subject, giver.rehearsal
    in_hand = tool.inverted().then(giver.pose(subject))

    def attempt(end: Pose) -> Pose:
        rehearsal.jump(end)
        rehearsal.creep(end, 2 * PRECISE)
        taker = giver.supposing(subject, end.then(in_hand)).using(1 - giver.hand)
        taker.first_that_works(_ends_first(taker), lambda hold: _rehearse_taking(taker, hold), subject)
        return end

    ends = islice(sorted(_meeting_poses(giver, tool), key=lambda pair: pair[0]), MAX_MEETINGS)
    return giver.first_that_works((end for _, end in ends), attempt, subject)


def _meeting_poses(giver: Situation, tool: Pose) -> Iterator[tuple[float, Pose]]:
    """With the thing midway between the arms, and a cost that is low if the giver is on its own side of it."""
    homes = giver.worlds.arm["home_pos"].tolist()
    between, towards_giver = times(add(*homes), 0.5), sub(homes[giver.hand], homes[1 - giver.hand])
    center = middle(giver.entities[giver.subject])
    held = Pose(sub(tool.pos, center), tool.quat)
    for height, step in product(MEETING_HEIGHTS, range(MEETING_TURNS)):
        yaw = turn(times(UP, 2 * pi * step / MEETING_TURNS))
        end = Pose((between[0], between[1], height), yaw).then(held)
        wrist = sub(end.backed_off(0.1).pos, (between[0], between[1], height))
        own_side = (wrist[0] * towards_giver[0] + wrist[1] * towards_giver[1]) / norm(towards_giver)
        yield giver.strain(Pose(end.pos, compose(yaw, tool.quat))) - 20 * own_side + 5 * height + giver.noise(), end
