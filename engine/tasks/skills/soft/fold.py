"""Fold a cloth in half: pinch a pleat at the middle of one end, and take it over in an arch to the other."""

from itertools import product
from math import atan2, cos, pi, remainder, sin
from typing import NamedTuple

import numpy as np

from simgen.assets.flex import SHEET_MARKS
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, add, compose, cross, dot, rotate, sub, times, turn, vector
from simgen.tasks.motion.waypoints import Pose, Setback, Waypoint
from simgen.tasks.skills.grasping import facing, way_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.soft.pinching import (
    DOWN,
    PLEAT,
    SETTLING,
    lead,
    level,
    marks_of,
    on_cloth,
    pinch_and_lead,
    slide,
)
from simgen.world.entities import extent

INSET = 0.008  # m from the edge
LEAN = 0.75  # rad. A pleat is stiff, so the hand turns it over: it leans back by this at first, and forwards at the end
SHORT = 0.057  # m before the far end at which it lets go. The pleat springs out by so much
ARCH, FIRST_HEIGHT, LAST_HEIGHT = 0.8, 0.02, 0.036  # of half the length, and in m
TURNED_BY = 0.62  # of the way over
LEGS, SPEED = 8, 0.6
SQUARE, EASIER = 0.2, 0.06  # rad askew, and m past the middle of the arm's reach, counted from the shoulder
FLAT = 0.02  # m of height, under which a cloth has no fold in it


class _Fold(NamedTuple):
    """The near end's middle, the way to the far one and how far that is, and the line along which the fingers close."""

    edge: Vector
    way: Vector
    length: float
    across: Vector

    def pose(self, pos: Vector, share: float) -> Pose:
        lean = LEAN * (2 * min(1.0, share / TURNED_BY) - 1)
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
    for near, side in product((0, -1), (1.0, -1.0)):
        edge = rows[near, 1:-1].mean(axis=0)
        way = level(rows[-1 - near].mean(axis=0) - edge)
        fold = _Fold(vector(edge), way, length, times(cross(UP, way), side))
        hold = fold.pose(on_cloth(situation, edge + times(way, INSET)), 0.0)
        options.append((situation.strain(hold) + situation.noise(), hold, fold.arch()))
    try:
        return situation.first_that_works(
            sorted(options), lambda option: pinch_and_lead(situation, option[1], PLEAT, option[2], SPEED), subject
        )
    except Setback:
        if (waypoints := _square_up(situation, rows)) is None:
            raise
        return waypoints


def _square_up(situation: Situation, rows: np.ndarray) -> list[Waypoint] | None:
    """Press on its middle and slide it to lie across the arm, where the wrist can lean both ways. None if it does."""
    subject, center = situation.subject, rows.mean(axis=(0, 1))
    lengthwise, sideways = level(rows[-1].mean(axis=0) - rows[0].mean(axis=0)), situation.sideways(vector(center))
    twist = remainder(atan2(sideways[1], sideways[0]) - atan2(lengthwise[1], lengthwise[0]), pi)
    outwards = sum(situation.reach) / 2 - situation.distance(vector(center)) + EASIER
    if abs(twist) < SQUARE and abs(outwards) < EASIER:
        return None
    own, others = situation.outline(subject), [row for row in situation.objects() if row != subject]
    cosine, sine, _ = rotate(turn(times(UP, twist)), (own.cosine, own.sine, 0.0))
    options = []
    for shift, side in product((outwards, 0.0), (1.0, -1.0)):
        x, y, _ = by = times(cross(sideways, UP), shift)
        there = own._replace(x=own.x + x, y=own.y + y, cosine=cosine, sine=sine)
        if all(there.gap(situation.outline(row)) > 0 for row in others) and (shift or abs(twist) >= SQUARE):
            hold = facing(on_cloth(situation, center), DOWN, times(lengthwise, side))
            end = Pose(add(hold.pos, by), compose(turn(times(UP, twist)), hold.quat))
            options.append((not shift, situation.strain(hold) + situation.strain(end), hold, end))
    if not options:
        return None
    return situation.first_that_works(sorted(options), lambda option: slide(situation, *option[2:]), subject)


def _go_on(situation: Situation, rows: np.ndarray, length: float) -> list[Waypoint]:
    """With a pleat in hand already: the rest of the arch, as the half that still lies flat gives it."""
    tool = situation.tool
    ends = np.linalg.norm(rows[[0, -1]].mean(axis=1) - tool.pos, axis=1)
    far, inner = (rows[index].mean(axis=0) for index in ((-1, -2) if ends[0] < ends[1] else (0, 1)))
    way = level(far - inner)
    across = times(cross(UP, way), 1.0 if dot(rotate(tool.quat, (0.0, 1.0, 0.0)), cross(UP, way)) > 0 else -1.0)
    *arch, last = _Fold(vector(far - times(way, length)), way, length, across).arch()
    return lead(situation, [*(pose for pose in arch if dot(sub(pose.pos, tool.pos), way) > 0), last], SPEED)
