"""Push an object across the table with two parted fingertips, a stroke at a time, so that each corrects the last."""

from collections.abc import Iterator
from itertools import islice
from math import cos, dist, hypot, sin

from simgen.physics.solids import Quaternion
from simgen.physics.spatial import cross, dot, norm, sub, times, turn_between
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE, ROUGH, facing
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.tracks import Point, tracks
from simgen.world.entities import bottom, extent, middle

STROKE = 0.09  # m
RUN_UP = 0.028  # m behind the object at which the fingers come down
HEIGHT = 0.018  # m over the table: low, so that a tall thing does not tip
# The radians by which the hand leans back, to keep its palm off the object, and whether it goes edge first. That is
# less steady, but passes close by other things.
HANDS = ((0.6, False), (0.35, False), (0.0, False), (0.25, True), (0.0, True), (-0.3, False))
STANCE = 0.8  # of a round object's radius, between the fingers, so that it centres itself
NARROW_STANCE = 0.008  # m for any other, whose corner would wedge in a wider one
FINGER = 0.009  # m from the tool's point to the faces that push
MAX_TRACKS = 40
PUSH_SPEED = 0.45
LEAVE = 0.05  # m


def plan(situation: Situation) -> list[Waypoint]:
    subject, rehearsal, tool = situation.subject, situation.rehearsal, situation.tool
    entity = situation.entities[subject]
    x, y, _ = middle(entity)
    height = bottom(entity) + HEIGHT
    low = tool.pos[2] < height + LEAVE / 2
    away = _back_from(tool, (x, y))
    if situation.holds_now():
        return [Waypoint(pose, situation.opening, ROUGH / 2) for pose in (away, away.raised(LEAVE))] if low else []

    def options() -> Iterator[tuple[Point, Quaternion, bool]]:
        for target, *_ in islice(tracks(situation, situation.milestones[0].condition), MAX_TRACKS):
            u, v = (target[0] - x) / dist(target, (x, y)), (target[1] - y) / dist(target, (x, y))
            for tilt, edgeways in HANDS:
                approach = (u * sin(tilt), v * sin(tilt), -cos(tilt))
                across = cross(approach, (-v, u, 0.0)) if edgeways else (-v, u, 0.0)
                poses = [facing((x, y, height), approach, times(across, side)) for side in (1.0, -1.0)]
                yield target, min(poses, key=situation.strain).quat, edgeways

    def attempt(option: tuple[Point, Quaternion, bool]) -> list[Waypoint]:
        target, quat, edgeways = option
        length = dist(target, (x, y))
        u, v = (target[0] - x) / length, (target[1] - y) / length
        behind = extent(entity, (u, v, 0.0)) + FINGER * (1 + edgeways / 2)
        wide = min(situation.arm.gripper.max_opening, STANCE * extent(entity, (-v, u, 0.0)))
        opening = wide if entity.is_round and not edgeways else NARROW_STANCE

        def at(along: float) -> Pose:
            return Pose((x + along * u, y + along * v, height), quat)

        stroke = STROKE / 2 if edgeways else STROKE
        start, end = at(-behind - RUN_UP), at((length if length < 1.3 * stroke else stroke) - behind + PRECISE)
        offset = sub(tool.pos, start.pos)
        in_line = low and abs(dot(offset, (-v, u, 0.0))) < 0.015 and abs(dot(offset, (u, v, 0.0))) < 2 * RUN_UP
        goes_on = in_line and norm(turn_between(tool.quat, quat)) < 0.5
        rehearsal.set_opening(opening)
        now = rehearsal.mark()
        if not goes_on:
            rehearsal.jump(start.raised(LEAVE / 2))
            rehearsal.creep(start, CLEARANCE)
        rehearsal.ignore([subject, *situation.riders(subject)])
        rehearsal.creep(end, 2 * CLEARANCE, leaving=goes_on)
        push = Waypoint(end, opening, 2 * PRECISE, PUSH_SPEED)
        if goes_on:
            return [push]
        rehearsal.rewind(now)
        if low:
            rehearsal.shift(away)
        *corners, over = find_route(rehearsal, away if low else tool, start.raised(LEAVE / 2), situation.home)
        return [
            *([Waypoint(away, opening, ROUGH / 2)] if low else []),
            *(Waypoint(corner, opening, ROUGH, watching=subject) for corner in corners),
            *(Waypoint(pose, opening, 2 * PRECISE, watching=subject) for pose in (over, start)),
            push,
        ]

    return situation.first_that_works(options(), attempt, subject)


def _back_from(tool: Pose, point: Point) -> Pose:
    x, y = tool.pos[0] - point[0], tool.pos[1] - point[1]
    share = RUN_UP / 2 / (hypot(x, y) or 1.0)
    return tool.shifted((share * x, share * y, 0.004))
