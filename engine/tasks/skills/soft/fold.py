"""Fold a cloth in half: pinch a pleat at the middle of one end, and take it over in an arch to the other."""

from itertools import product
from math import cos, pi, sin
from typing import NamedTuple

import numpy as np

from simgen.assets.flex import SHEET_MARKS
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, add, cross, dot, rotate, sub, times, turn, vector
from simgen.tasks.motion.waypoints import Pose, Setback, Waypoint
from simgen.tasks.skills.grasping import facing, way_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.soft.pinching import DOWN, PLEAT, SETTLING, lead, level, marks_of, on_cloth, pinch_and_lead
from simgen.world.entities import extent

INSET = 0.008  # m from the edge
# A pleat is stiff, so the hand must turn it over. It leans back at first and forwards at the end, in radians.
LEANS = ((0.75, 0.75), (0.95, 0.5), (0.5, 0.95), (1.05, 0.25), (0.25, 1.05))
LEAN_COST = 0.7  # radians of strain for each pair further down that list
SHORT = 0.042  # m before the far end at which it lets go. The pleat springs out by so much
ARCH, FIRST_HEIGHT, LAST_HEIGHT = 0.8, 0.02, 0.036  # of half the length, and in m
TURNED_BY = 0.62  # of the way over
LEGS, SPEED = 8, 0.6
FLAT = 0.02  # m of height, under which a cloth has no fold in it


class _Fold(NamedTuple):
    """The near end's middle, the way to the far one and how far that is, the fingers' line, and the hand's leans."""

    edge: Vector
    way: Vector
    length: float
    across: Vector
    leans: tuple[float, float]

    def pose(self, pos: Vector, share: float) -> Pose:
        lean = -self.leans[0] + sum(self.leans) * min(1.0, share / TURNED_BY)
        return facing(pos, rotate(turn(times(cross(UP, self.way), lean)), DOWN), self.across)

    def arch(self) -> list[Pose]:
        poses, radius = [], self.length / 2 - INSET
        for share in np.linspace(0, 1, LEGS + 1)[1:].tolist():
            along = self.length / 2 - radius * cos(pi * share) - SHORT * share
            height = FIRST_HEIGHT + (LAST_HEIGHT - FIRST_HEIGHT) * share + ARCH * radius * sin(pi * share)
            poses.append(self.pose(add(add(self.edge, times(self.way, along)), times(UP, height)), share))
        return poses


def plan(situation: Situation) -> list[Waypoint]:
    subject = situation.subject
    entity, marks = situation.entities[subject], marks_of(situation).reshape(SHEET_MARKS, SHEET_MARKS, 3)
    axis = int(entity.rest_size[1] > entity.rest_size[0])
    rows, length = marks.swapaxes(0, axis), float(entity.rest_size[axis] - entity.rest_size[2])
    if entity.gripped:
        return _go_on(situation, rows, length)
    if entity.handled:
        return way_out(situation)
    if entity.speed > SETTLING:
        return []
    if 2 * extent(entity, UP) > FLAT:
        raise Setback("misshapen", subject)
    options = []
    for near, side, rank in product((0, -1), (1.0, -1.0), range(len(LEANS))):
        edge = rows[near, 1:-1].mean(axis=0)
        way = level(rows[-1 - near].mean(axis=0) - edge)
        fold = _Fold(vector(edge), way, length, times(cross(UP, way), side), LEANS[rank])
        hold = fold.pose(on_cloth(situation, edge + times(way, INSET)), 0.0)
        options.append((situation.strain(hold) + LEAN_COST * rank + situation.noise(), hold, fold.arch()))
    return situation.first_that_works(
        sorted(options), lambda option: pinch_and_lead(situation, option[1], PLEAT, option[2], SPEED), subject
    )


def _go_on(situation: Situation, rows: np.ndarray, length: float) -> list[Waypoint]:
    """With a pleat in hand already: the rest of the arch, as the half that still lies flat gives it."""
    tool = situation.tool
    ends = np.linalg.norm(rows[[0, -1]].mean(axis=1) - tool.pos, axis=1)
    far, inner = (rows[index].mean(axis=0) for index in ((-1, -2) if ends[0] < ends[1] else (0, 1)))
    way = level(far - inner)
    across = times(cross(UP, way), 1.0 if dot(rotate(tool.quat, (0.0, 1.0, 0.0)), cross(UP, way)) > 0 else -1.0)

    def attempt(leans: tuple[float, float]) -> list[Waypoint]:
        *arch, last = _Fold(vector(far - times(way, length)), way, length, across, leans).arch()
        return lead(situation, [*(pose for pose in arch if dot(sub(pose.pos, tool.pos), way) > 0), last], SPEED)

    return situation.first_that_works(LEANS, attempt, situation.subject)
