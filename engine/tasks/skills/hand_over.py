"""Hold a thing up in a named hand, or in both on its way from one to the other.

Each plan moves one arm, and which it is follows from who holds the thing now.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from math import dist, pi

from simgen.physics.spatial import UP, angle_between, norm, sub, times, turn
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Setback, Waypoint
from simgen.tasks.skills import lift
from simgen.tasks.skills.grasping import (
    PRECISE,
    ROUGH,
    STAND_OFF,
    Hold,
    end_holds,
    holds,
    rehearse_grasp,
    way_in,
    way_out,
)
from simgen.tasks.skills.place import way_up
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import bottom, holders, middle
from simgen.world.predicates.hand import HANDS, HELD_UP

MEETING_HEIGHTS = (0.14, 0.2)  # m over the table
MEETING_REACH = 0.7  # of the robot's longest, straight ahead
MEETING_TURNS = 12
MAX_HOLDS, MAX_MEETINGS = 16, 10
FINGER_GAP = 0.004  # m between the two hands
TRIED = 0.04  # m and rad from where the giver is, within which a meeting has just failed
OWN_SIDE_GAIN, HEIGHT_COST = 20.0, 5.0  # radians of strain that a metre of each is worth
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
    subject, rehearsal, start = taker.subject, taker.rehearsal, taker.rehearsal.mark()
    rehearse_grasp(taker, subject, hold)
    rehearsal.ignore([subject])
    rehearsal.check(FINGER_GAP)  # Open fingers may pass round the giver's, and then shut on them.
    rehearsal.rewind(start)
    return way_in(taker, subject, hold)


def _meeting(giver: Situation, tool: Pose) -> Pose:
    """Where to bring a tool that holds the subject from `tool`, so that the other hand can take it too."""
    subject, rehearsal = giver.subject, giver.rehearsal
    in_hand = tool.inverted().then(giver.pose(subject))

    def attempt(end: Pose) -> Pose:
        rehearsal.afresh()
        rehearsal.jump(end)
        rehearsal.creep(end, 2 * PRECISE)
        taker = giver.supposing(subject, end.then(in_hand)).using(1 - giver.hand)
        taker.first_that_works(_ends_first(taker), lambda hold: _reach_for(taker, hold), subject)
        return end

    ranked = (end for _, end in sorted(_meeting_poses(giver, tool)))
    elsewhere = (end for end in ranked if dist(end.pos, tool.pos) + angle_between(end.quat, tool.quat) > TRIED)
    return giver.first_that_works(islice(elsewhere, MAX_MEETINGS), attempt, subject)


def _meeting_poses(giver: Situation, tool: Pose) -> Iterator[tuple[float, Pose]]:
    """With the thing midway between the arms, and a cost that is low if the giver is on its own side of it."""
    homes = giver.worlds.arm["home_pos"].tolist()
    between, towards_giver = (MEETING_REACH * giver.robot.reach[1], 0.0), sub(homes[giver.hand], homes[1 - giver.hand])
    center = middle(giver.entities[giver.subject])
    held = Pose(sub(tool.pos, center), tool.quat)
    for height, step in product(MEETING_HEIGHTS, range(MEETING_TURNS)):
        yaw = turn(times(UP, 2 * pi * step / MEETING_TURNS))
        end = Pose((between[0], between[1], height), yaw).then(held)
        wrist = sub(end.backed_off(2 * STAND_OFF).pos, (between[0], between[1], height))
        own_side = (wrist[0] * towards_giver[0] + wrist[1] * towards_giver[1]) / norm(towards_giver)
        yield giver.strain(end) - OWN_SIDE_GAIN * own_side + HEIGHT_COST * height + giver.noise(), end
