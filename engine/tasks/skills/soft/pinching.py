"""Take hold of a limp thing that lies on the table, lead it along a path, and let go."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, times, vector
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE, ROUGH, STAND_OFF, facing
from simgen.tasks.skills.situation import Situation

DOWN = times(UP, -1.0)
PRESS = 0.007  # m under a cloth's top that the fingertips are sent, which presses them on with a few newtons
PLEAT = 0.06  # m between the open fingers: two cells of a cloth's mesh, and a little more
ROPE_ROOM = 0.022  # m wider than a rope that they open
OFF_THE_TABLE = 0.002  # m under them, beside a rope
TOUCH = 0.014  # m over a pinch at which it is rehearsed, since the real one presses on the table
LET_GO = 0.05  # m of opening
SPREAD, SLIDING = 0.08, 0.5  # m between the fingers that slide a cloth, and their share of full speed
SETTLING = 0.012  # m/s, over which it is left to come to rest first


def marks_of(situation: Situation) -> np.ndarray:
    entity = situation.entities[situation.subject]
    return np.array(entity.marks[: entity.n_marks])


def level(direction: np.ndarray) -> Vector:
    """The unit vector along the table that is nearest to it."""
    return times((float(direction[0]), float(direction[1]), 0.0), 1 / (hypot(direction[0], direction[1]) or 1.0))


def on_cloth(situation: Situation, point: np.ndarray) -> Vector:
    """Where the tool goes to pinch a pleat at a point of a cloth."""
    top = situation.entities[situation.subject].rest_size[2] / 2
    return vector(point + times(UP, top + situation.arm.gripper.fingertip - PRESS))


def on_rope(situation: Situation, point: np.ndarray, across: Vector) -> tuple[Pose, float]:
    """The pose and the opening with which to pinch a rope at a point of it."""
    thickness = float(situation.entities[situation.subject].rest_size[2])
    height = situation.arm.gripper.fingertip + OFF_THE_TABLE - thickness / 2
    return facing(vector(point + times(UP, height)), DOWN, across), thickness + ROPE_ROOM


def lead(situation: Situation, path: Sequence[Pose], speed: float) -> list[Waypoint]:
    """Go along `path` with the subject in hand, and let go at its end."""
    _rehearse(situation, path)
    return _leading(situation.subject, path, speed)


def _rehearse(situation: Situation, path: Sequence[Pose]) -> None:
    situation.rehearsal.ignore([situation.subject])
    for pose in path:
        situation.rehearsal.travel(pose.raised(TOUCH), -CLEARANCE, CLEARANCE, 4 * CLEARANCE)


def _leading(subject: int, path: Sequence[Pose], speed: float) -> list[Waypoint]:
    return [
        *(Waypoint(pose, SHUT, ROUGH / 2, speed, holding=subject) for pose in path[:-1]),
        Waypoint(path[-1], SHUT, PRECISE, speed, holding=subject),
        Waypoint(path[-1], LET_GO, ROUGH, settle=True),
        Waypoint(path[-1].backed_off(STAND_OFF).raised(STAND_OFF / 2), LET_GO, ROUGH),
    ]


def _press(situation: Situation, hold: Pose, opening: float, path: Sequence[Pose]) -> list[Waypoint]:
    """The way to `hold`, if `path` can be followed from there. The route costs most and seldom fails, so it is last."""
    rehearsal, subject, above = situation.rehearsal, situation.subject, hold.raised(STAND_OFF)
    now = rehearsal.mark()
    for whole_way in (False, True):
        rehearsal.rewind(now)
        rehearsal.ignore([subject])
        rehearsal.set_opening(max(opening, situation.opening))
        if whole_way:
            *corners, _ = find_route(rehearsal, situation.tool, above, situation.home)
        else:
            rehearsal.jump(above)
        rehearsal.set_opening(opening)
        rehearsal.creep(hold.raised(TOUCH), CLEARANCE)
        _rehearse(situation, path)
    return [
        *(Waypoint(corner, opening, ROUGH, watching=subject) for corner in corners),
        Waypoint(above, opening, PRECISE, settle=True, watching=subject),
        Waypoint(hold, opening, PRECISE / 4),
    ]


def pinch_and_lead(
    situation: Situation, hold: Pose, opening: float, path: Sequence[Pose], speed: float
) -> list[Waypoint]:
    way_there = _press(situation, hold, opening, path)
    return [*way_there, Waypoint(hold, SHUT, ROUGH, settle=True), *_leading(situation.subject, path, speed)]


def slide(situation: Situation, hold: Pose, end: Pose) -> list[Waypoint]:
    """Press on it with open fingers, which grip it better than the table does, and take it to `end`."""
    opening = min(situation.arm.gripper.max_opening, SPREAD)
    way_there = _press(situation, hold, opening, [end])
    return [*way_there, Waypoint(end, opening, PRECISE, SLIDING), Waypoint(end.raised(STAND_OFF), opening, ROUGH / 2)]
