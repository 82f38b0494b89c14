"""Push an object across the table with two parted fingertips, a stroke at a time, so that each corrects the last."""

from collections.abc import Iterator
from itertools import islice
from math import cos, dist, hypot, sin

from simgen.physics.spatial import dot, norm, sub, turn_between
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE, ROUGH, facing
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.tracks import Point, tracks
from simgen.world.entities import bottom, extent, middle

STROKE = 0.09  # m
RUN_UP = 0.028  # m behind the object at which the fingers come down
HEIGHT = 0.018  # m over the table: low, so that a tall thing does not tip
TILTS = (0.6, 0.35, 0.0, -0.3)  # rad by which the hand leans back, to keep its palm off the object
STANCE = 0.8  # of a round object's radius, between the fingers, so that it centres itself
NARROW_STANCE = 0.008  # m for any other, whose corner would wedge in a wider one
FINGER = 0.009  # m from the tool's point to the faces that push
MAX_TRACKS = 16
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

    def options() -> Iterator[tuple[Point, float, float]]:
        for track in islice(tracks(situation, situation.milestones[0].condition), MAX_TRACKS):
            yield from ((track[0], tilt, side) for tilt in TILTS for side in (1.0, -1.0))

    def attempt(option: tuple[Point, float, float]) -> list[Waypoint]:
        target, tilt, side = option
        length = dist(target, (x, y))
        u, v = (target[0] - x) / length, (target[1] - y) / length
        quat = facing((x, y, height), (u * sin(tilt), v * sin(tilt), -cos(tilt)), (-side * v, side * u, 0.0)).quat
        # Of the hand's two ways round, `side` 1 is the easier for the wrist.
        flipped = facing((x, y, height), (u * sin(tilt), v * sin(tilt), -cos(tilt)), (side * v, -side * u, 0.0)).quat
        pair = sorted((quat, flipped), key=lambda q: situation.strain(Pose((x, y, height), q)))
        quat = pair[side < 0]
        behind = extent(entity, (u, v, 0.0)) + FINGER
        opening = min(
            situation.robot.max_opening, STANCE * extent(entity, (-v, u, 0.0)) if entity.round else NARROW_STANCE
        )

        def at(along: float) -> Pose:
            return Pose((x + along * u, y + along * v, height), quat)

        start = at(-behind - RUN_UP)
        end = at((length if length < 1.3 * STROKE else STROKE) - behind + PRECISE)
        offset = sub(tool.pos, start.pos)
        in_line = low and abs(dot(offset, (-v, u, 0.0))) < 0.02 and abs(dot(offset, (u, v, 0.0))) < 2 * RUN_UP
        rehearsal.set_opening(opening)
        approach: list[Waypoint] = []
        if not (in_line and norm(turn_between(tool.quat, quat)) < 0.5):
            if low:
                rehearsal.jump(away)
                approach.append(Waypoint(away, opening, ROUGH / 2))
            route = find_route(rehearsal, away if low else tool, start.raised(LEAVE / 2), situation.home)
            rehearsal.creep(start, CLEARANCE)
            approach += [
                Waypoint(pose, opening, ROUGH if pose is not route[-1] else 2 * PRECISE, watching=subject)
                for pose in route
            ]
            approach.append(Waypoint(start, opening, 1.5 * PRECISE, watching=subject))
        rehearsal.ignore([subject, *situation.riders(subject)])
        rehearsal.creep(end, CLEARANCE, leaving=True)
        return [*approach, Waypoint(end, opening, 2 * PRECISE, PUSH_SPEED)]

    return situation.first_that_works(options(), attempt, subject)


def _back_from(tool: Pose, point: Point) -> Pose:
    x, y = tool.pos[0] - point[0], tool.pos[1] - point[1]
    share = RUN_UP / 2 / (hypot(x, y) or 1.0)
    return tool.shifted((share * x, share * y, 0.004))
