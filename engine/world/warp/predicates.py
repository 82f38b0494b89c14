"""Each test of `simgen.world.predicates`, which says what it means and has its thresholds."""

from typing import Any

import warp as wp

from simgen.scenes.relations import SIDES
from simgen.world.predicates import PREDICATES, beside, hand, hanging, joints, lids, posture, support, undisturbed
from simgen.world.warp.records import Entity
from simgen.world.warp.spatial import (
    AHEAD,
    LEFT,
    UP,
    beyond_area,
    bottom,
    closeness,
    extent,
    inverse,
    level,
    middle,
    reach_point,
    rotate,
    to_world,
    turn_between,
)

wp.set_module_options({"enable_backward": False})


@wp.struct
class Case:
    """What a predicate is asked about."""

    subject: Entity
    host: Entity
    other: Entity
    touching: bool
    tool: wp.vec3


@wp.func
def _placement(subject: Entity, host: Entity) -> tuple[bool, float, float]:
    aside, floor = beyond_area(host, middle(subject)), to_world(host, host.area_center)
    if host.area_roofed:
        way = rotate(host.quat, AHEAD)
        out = wp.dot(middle(subject) - floor, way) + extent(subject, way)
        aside = wp.max(aside, out - host.area_half[0] * host.scale - support.STICKS_OUT)
    height = bottom(subject) - floor[2]
    over = aside <= 0.0 and height > -support.SINK and rotate(host.quat, UP)[2] > support.LEVEL
    return over, height, closeness(wp.max(aside, 0.0) + wp.abs(height) / 2.0)


@wp.func
def _on(case: Case) -> tuple[bool, float]:
    over, _height, progress = _placement(case.subject, case.host)
    return over and case.touching, progress


@wp.func
def _inside(case: Case) -> tuple[bool, float]:
    over, height, progress = _placement(case.subject, case.host)
    return over and height < support.BELOW_RIM * case.host.area_height * case.host.scale, progress


@wp.func
def _open(case: Case) -> tuple[bool, float]:
    return case.subject.opening >= joints.OPEN_FROM, wp.clamp(case.subject.opening / joints.OPEN_FROM, 0.0, 1.0)


@wp.func
def _closed(case: Case) -> tuple[bool, float]:
    part = case.subject
    allowed = wp.where(part.turns, joints.CLOSED_ANGLE, joints.CLOSED_WITHIN / part.scale)
    return part.opening * part.travel <= allowed, wp.clamp(1.0 - part.opening, 0.0, 1.0)


@wp.func
def _turned_on(case: Case) -> tuple[bool, float]:
    return case.subject.opening >= joints.ON_FROM, wp.clamp(case.subject.opening / joints.ON_FROM, 0.0, 1.0)


@wp.func
def _turned_off(case: Case) -> tuple[bool, float]:
    return case.subject.opening <= joints.OFF_WITHIN, wp.clamp(1.0 - case.subject.opening, 0.0, 1.0)


@wp.func
def _covering(case: Case) -> tuple[bool, float]:
    lid, vessel = case.subject, case.host
    offset = lid.pos - to_world(vessel, vessel.area_center + UP * vessel.area_height)
    aside, above = wp.length(level(offset)), wp.abs(offset[2])
    square = lid.is_round or wp.abs(wp.dot(rotate(lid.quat, AHEAD), rotate(vessel.quat, AHEAD))) > lids.SQUARE
    flat = wp.dot(rotate(lid.quat, UP), rotate(vessel.quat, UP)) > lids.LEVEL
    seated = aside < lids.SEATED and above < lids.SEATED / 2.0
    return case.touching and seated and flat and square, closeness(aside + above / 2.0)


@wp.func
def _off(case: Case) -> tuple[bool, float]:
    short = lids.ASIDE * extent(case.subject, AHEAD) - beyond_area(case.host, middle(case.subject))
    return short <= 0.0 and not case.touching, closeness(short)


@wp.func
def _hanging(case: Case) -> tuple[bool, float]:
    subject, host = case.subject, case.host
    root = to_world(host, host.hook_start)
    along, eye = to_world(host, host.hook_end) - root, to_world(subject, subject.eye) - root
    distance = wp.length(eye - along * wp.clamp(wp.dot(eye, along) / wp.dot(along, along), 0.0, 1.0))
    aloft = bottom(subject) > host.pos[2] + hanging.CLEAR_OF_FOOT
    return case.touching and aloft and distance < hanging.THREADED * subject.scale, closeness(distance)


@wp.func
def _missed_by(miss: float, case: Case) -> tuple[bool, float]:
    raised = wp.max(0.0, wp.abs(bottom(case.subject) - bottom(case.host)) - beside.SAME_LEVEL)
    return miss + raised == 0.0, closeness(miss + raised)


@wp.func
def _towards(case: Case, direction: wp.vec3, max_gap: float) -> tuple[bool, float]:
    offset, sideways = middle(case.subject) - middle(case.host), wp.cross(UP, direction)
    gap = wp.dot(offset, direction) - extent(case.subject, direction) - extent(case.host, direction)
    astray = wp.abs(wp.dot(offset, sideways)) - wp.max(beside.MIN_LANE, extent(case.host, sideways))
    return _missed_by(wp.max(wp.vec3(0.0, gap - max_gap, -beside.OVERLAP - gap)) + wp.max(0.0, astray), case)


def _side(name: str) -> Any:
    direction = wp.vec3(*SIDES[name])

    def test(case: Case) -> tuple[bool, float]:
        return _towards(case, direction, beside.MAX_GAP)

    return wp.func(test, name=name)


@wp.func
def _next_to(case: Case) -> tuple[bool, float]:
    offset = middle(case.subject) - middle(case.host)
    angle = wp.atan2(offset[1], offset[0])
    return _towards(case, wp.vec3(wp.cos(angle), wp.sin(angle), 0.0), beside.NEXT_TO_GAP)


@wp.func
def _between(case: Case) -> tuple[bool, float]:
    line, offset = level(middle(case.other) - middle(case.host)), middle(case.subject) - middle(case.host)
    direction = wp.normalize(line)
    along, astray = wp.dot(offset, direction), wp.abs(wp.dot(offset, wp.cross(UP, direction))) - beside.MIN_LANE
    ends = wp.vec3(0.0, extent(case.host, direction) - along, along - wp.length(line) + extent(case.other, direction))
    return _missed_by(wp.max(ends) + wp.max(0.0, astray), case)


@wp.func
def _overlap(subject: Entity, host: Entity) -> float:
    local = rotate(inverse(host.quat), middle(subject) - host.pos)
    x = wp.abs(local[0] - host.room_center[0] * host.scale) - host.room_half[0] * host.scale
    y = wp.abs(local[1] - host.room_center[1] * host.scale) - host.room_half[1] * host.scale
    return wp.min(extent(subject, rotate(host.quat, AHEAD)) - x, extent(subject, rotate(host.quat, LEFT)) - y)


@wp.func
def _clear_of(case: Case) -> tuple[bool, float]:
    overlap = _overlap(case.subject, case.host)
    return overlap <= 0.0, closeness(overlap)


@wp.func
def _blocking(case: Case) -> tuple[bool, float]:
    overlap = _overlap(case.subject, case.host)
    return overlap > 0.0, closeness(-overlap)


@wp.func
def _reached(case: Case) -> tuple[bool, float]:
    distance = wp.length(case.tool - reach_point(case.subject))
    return distance < hand.REACHED_WITHIN, closeness(distance)


@wp.func
def _grasped(case: Case) -> tuple[bool, float]:
    return case.subject.gripped, float(case.subject.pinched[0] + case.subject.pinched[1]) / 2.0


@wp.func
def _lifted(case: Case) -> tuple[bool, float]:
    height = bottom(case.subject) - case.subject.start_bottom
    return case.subject.gripped and height >= hand.LIFT_HEIGHT, wp.clamp(height / hand.LIFT_HEIGHT, 0.0, 1.0)


@wp.func
def _upright(case: Case) -> tuple[bool, float]:
    cosine = rotate(case.subject.quat, UP)[2]
    return cosine >= posture.UPRIGHT_COSINE, (cosine + 1.0) / 2.0


@wp.func
def _lying(case: Case) -> tuple[bool, float]:
    sine = wp.abs(rotate(case.subject.quat, UP)[2])
    return sine <= posture.LYING_SINE, 1.0 - sine


@wp.func
def _upside_down(case: Case) -> tuple[bool, float]:
    cosine = -rotate(case.subject.quat, UP)[2]
    return cosine >= posture.UPRIGHT_COSINE, (cosine + 1.0) / 2.0


@wp.func
def _still(case: Case) -> tuple[bool, float]:
    moved = wp.length(case.subject.pos - case.subject.start_pos)
    turned = wp.length(turn_between(case.subject.start_quat, case.subject.quat))
    return moved <= undisturbed.STILL_WITHIN and turned <= undisturbed.STILL_TURN, closeness(moved)


@wp.func
def _untouched(case: Case) -> tuple[bool, float]:
    return not case.subject.handled, 0.0


@wp.func
def _ungrasped(case: Case) -> tuple[bool, float]:
    return not case.subject.gripped, 0.0


@wp.func
def _grounded(case: Case) -> tuple[bool, float]:
    height = bottom(case.subject) - case.subject.start_bottom
    return height <= undisturbed.GROUNDED_WITHIN, closeness(height)


TESTS = {name: _side(name) for name in SIDES} | {
    "on": _on,
    "inside": _inside,
    "open": _open,
    "closed": _closed,
    "turned_on": _turned_on,
    "turned_off": _turned_off,
    "covering": _covering,
    "off": _off,
    "hanging": _hanging,
    "next_to": _next_to,
    "between": _between,
    "clear_of": _clear_of,
    "blocking": _blocking,
    "reached": _reached,
    "grasped": _grasped,
    "lifted": _lifted,
    "upright": _upright,
    "lying": _lying,
    "upside_down": _upside_down,
    "still": _still,
    "untouched": _untouched,
    "ungrasped": _ungrasped,
    "grounded": _grounded,
}
"""A task with a predicate that is not here is refused."""

_ROWS = [(index, TESTS[name]) for index, name in enumerate(PREDICATES) if name in TESTS]


@wp.func
def run_test(index: int, case: Case) -> tuple[bool, float]:
    for row in range(wp.static(len(_ROWS))):
        if index == wp.static(_ROWS[row][0]):
            holds, progress = wp.static(_ROWS[row][1])(case)
            return holds, progress
    return False, 0.0
