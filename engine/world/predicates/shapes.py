"""What is asked of soft things: `folded`, `straight`, `along`, `around` and `stowed`. Each reads its marks."""

import math

from simgen.assets.flex import SHEET_MARKS
from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, clip, inverse, norm, quaternion, rotate, sub, vector
from simgen.world.entities import beyond_area, closeness, extent, middle, to_world
from simgen.world.predicates.predicate import Predicate

FOLD_GAP = 0.1  # of the length that is folded, by which a point may miss its mirror image
SPREAD = 0.8  # of its length and width that each half must still span, so that a heap is no fold
FOLD_HEIGHT = 0.05  # m
STRAIGHT = 0.97  # of its length, between its ends
OFF_LINE = 0.02  # m from the middle of a line
COVERS = 0.85  # of the rope or the line, whichever is shorter
WOUND = math.radians(300)  # as seen from the post. A straight rope, however long, is under 180 degrees
NEAR_POST = 0.04  # m from its side
LYING = 0.03  # m over the ground, which allows for a rope that crosses itself


@kernel
def _level_gap(a: Vector, b: Vector) -> float:
    return math.hypot(a[0] - b[0], a[1] - b[1])


@kernel
def _sheet_mark(sheet: Record, axis: int, along: int, across: int) -> Vector:
    return vector(sheet.marks[along + SHEET_MARKS * across if axis else SHEET_MARKS * along + across])


@kernel
def _fold_across(sheet: Record, axis: int) -> tuple[bool, float]:
    """Marks are at each end, and a third of the way in from it."""
    length, width, last = sheet.rest_size[axis], sheet.rest_size[1 - axis], SHEET_MARKS - 1
    worst = total = 0.0
    spread = True
    for i in range(SHEET_MARKS):
        for j in range(SHEET_MARKS):
            gap = _level_gap(_sheet_mark(sheet, axis, i, j), _sheet_mark(sheet, axis, last - i, j))
            worst, total = max(worst, gap), total + gap
        spread &= _level_gap(_sheet_mark(sheet, axis, i, 0), _sheet_mark(sheet, axis, i, last)) > SPREAD * width
        for end, inner in ((0, 1), (last, last - 1)):
            reach = _level_gap(_sheet_mark(sheet, axis, end, i), _sheet_mark(sheet, axis, inner, i))
            spread &= reach > SPREAD * length / last
    flat = 2 * length / last  # the mean gap before it is folded
    return spread and worst < FOLD_GAP * length, clip(1 - total / SHEET_MARKS**2 / flat, 0.0, 1.0)


@kernel
def _folded(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    """In half, across either of its middle lines."""
    (lengthwise, near), (crosswise, nearer) = _fold_across(subject, 0), _fold_across(subject, 1)
    return (lengthwise or crosswise) and 2 * extent(subject, UP) < FOLD_HEIGHT, max(near, nearer)


@kernel
def _straight(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    apart = _level_gap(vector(subject.marks[0]), vector(subject.marks[subject.n_marks - 1]))
    share = apart / (subject.rest_size[0] - subject.rest_size[2])
    return share > STRAIGHT, min(share, 1.0)


@kernel
def _along(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    """All of it lies on the line or on from its ends, and the two overlap."""
    half, low, high = host.half[1] * host.scale, math.inf, -math.inf
    lies, miss = True, 0.0
    for k in range(subject.n_marks):
        x, y, z = rotate(inverse(quaternion(host.quat)), sub(vector(subject.marks[k]), vector(host.pos)))
        low, high = min(low, y), max(high, y)
        lies &= abs(x) < OFF_LINE and z < LYING
        miss += norm((x, max(abs(y) - half, 0.0), z / 2)) / subject.n_marks
    covers = min(high, half) - max(low, -half) > COVERS * min(subject.rest_size[0], 2 * half)
    return lies and covers, closeness(miss)


@kernel
def _around(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    wound, nearest, lies = 0.0, math.inf, True
    before = sub(vector(subject.marks[0]), vector(host.pos))
    for k in range(subject.n_marks):
        x, y, z = sub(vector(subject.marks[k]), vector(host.pos))
        wound += math.atan2(before[0] * y - before[1] * x, before[0] * x + before[1] * y)
        nearest, before = min(nearest, math.hypot(x, y) - host.half[0] * host.scale), (x, y, z)
        lies &= z < LYING
    progress = (closeness(nearest) + min(abs(wound) / WOUND, 1.0)) / 2
    return lies and nearest < NEAR_POST and abs(wound) > WOUND, progress


@kernel
def _stowed(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    """No part of it hangs over a wall, and its middle is under the rim."""
    floor = to_world(host, vector(host.area_center))[2]
    outside, above = -math.inf, middle(subject)[2] - floor
    for k in range(subject.n_marks):
        outside = max(outside, beyond_area(host, vector(subject.marks[k])))
    holds = outside <= 0 < above < host.area_height * host.scale
    return holds, closeness(max(outside, 0.0) + abs(above) / 2)


FOLDED = Predicate(_folded, ("sheet",))
IS_STRAIGHT = Predicate(_straight, ("strand",), by_chance=True)
ALONG = Predicate(_along, ("strand", "line"))
AROUND = Predicate(_around, ("strand", "post"))
STOWED = Predicate(_stowed, ("soft", "cavity"))
