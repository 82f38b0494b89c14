"""`reached`, `grasped`, `lifted` and which hand a thing is in: what the grippers have got to."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, add, clip, norm, sub, times, vector
from simgen.world.entities import bottom, closeness, extent, holders, middle, to_world
from simgen.world.predicates.predicate import Predicate, Test

REACHED_WITHIN = 0.04  # m
LIFT_HEIGHT = 0.08  # m from where it started to its lowest point
HELD_UP = 0.06  # m, the same for a thing that is in a named hand


@kernel
def reach_point(entity: Record) -> Vector:
    """The middle of an object's top, or a moving part's handle."""
    if entity.travel > 0:
        return to_world(entity, vector(entity.grip_point))
    return add(middle(entity), times(UP, extent(entity, UP)))


@kernel
def _reached(subject: Record, _host: Record, _other: Record, _touching: bool, tool: Vector) -> tuple[bool, float]:
    distance = norm(sub(tool, reach_point(subject)))
    return distance < REACHED_WITHIN, closeness(distance)


@kernel
def _grasped(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return subject.gripped, (int(subject.pinched[0] > 0) + int(subject.pinched[1] > 0)) / 2


@kernel
def _lifted(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    height = bottom(subject) - subject.start_bottom
    return subject.gripped and height >= LIFT_HEIGHT, clip(height / LIFT_HEIGHT, 0.0, 1.0)


def _held_up_by(hands: int) -> Test:
    @kernel
    def test(subject: Record, _host: Record, _other: Record, on_table: bool, _tool: Vector) -> tuple[bool, float]:
        height, right = bottom(subject) - subject.start_bottom, holders(subject) == hands
        return right and height >= HELD_UP and not on_table, (right + clip(height / HELD_UP, 0.0, 1.0)) / 2

    return test


# The hands that each of these asks for, as bits, and that alone may hold the thing.
HANDS = {"in_left_hand": 0b01, "in_right_hand": 0b10, "in_both_hands": 0b11}
IN_HANDS = {name: Predicate(_held_up_by(hands), ("movable",), in_hand=True) for name, hands in HANDS.items()}
REACHED = Predicate(_reached, ("object",), in_hand=True, by_chance=True)
GRASPED = Predicate(_grasped, ("movable",), in_hand=True)
LIFTED = Predicate(_lifted, ("movable",), in_hand=True)
