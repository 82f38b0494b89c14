"""Places beside a host, at its level."""

import math

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import dot, sub
from simgen.scenes.relations import SIDES
from simgen.world.entities import bottom, closeness, extent, middle
from simgen.world.predicates.predicate import Predicate

MAX_GAP = 0.15  # m between the two outlines, for a named side
NEXT_TO_GAP = 0.08
OVERLAP = 0.02  # m by which outlines may overlap, since they are boxes round shapes that are not
MIN_LANE = 0.06  # m to either side of the line through the host, or half its width if that is more
SAME_LEVEL = 0.02


@kernel
def _towards(subject: Record, host: Record, direction: Vector, max_gap: float) -> tuple[bool, float]:
    offset, sideways = sub(middle(subject), middle(host)), (-direction[1], direction[0], 0.0)
    gap = dot(offset, direction) - extent(subject, direction) - extent(host, direction)
    astray = abs(dot(offset, sideways)) - max(MIN_LANE, extent(host, sideways))
    raised = abs(bottom(subject) - bottom(host)) - SAME_LEVEL
    miss = max(0.0, gap - max_gap, -OVERLAP - gap) + max(0.0, astray) + max(0.0, raised)
    return miss == 0, closeness(miss)


@kernel
def _next_to(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    x, y, _ = sub(middle(subject), middle(host))
    angle = math.atan2(y, x)
    return _towards(subject, host, (math.cos(angle), math.sin(angle), 0.0), NEXT_TO_GAP)


@kernel
def _between(subject: Record, host: Record, other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    x, y, _ = sub(middle(other), middle(host))
    length, offset = math.hypot(x, y) + 1e-9, sub(middle(subject), middle(host))
    direction = (x / length, y / length, 0.0)
    along, astray = dot(offset, direction), abs(dot(offset, (-direction[1], direction[0], 0.0))) - MIN_LANE
    beyond = max(0.0, extent(host, direction) - along, along - length + extent(other, direction))
    miss = beyond + max(0.0, astray) + max(0.0, abs(bottom(subject) - bottom(host)) - SAME_LEVEL)
    return miss == 0, closeness(miss)


def _side(direction: Vector) -> Predicate:
    @kernel
    def test(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
        return _towards(subject, host, direction, MAX_GAP)

    return Predicate(test, ("movable", "object"), by_chance=True)


LEFT_OF = _side(SIDES["left_of"])
RIGHT_OF = _side(SIDES["right_of"])
IN_FRONT_OF = _side(SIDES["in_front_of"])
BEHIND = _side(SIDES["behind"])
NEXT_TO = Predicate(_next_to, ("movable", "object"), by_chance=True)
BETWEEN = Predicate(_between, ("movable", "object", "object"), by_chance=True)
