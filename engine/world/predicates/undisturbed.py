"""What is mostly asked for in `keep`: `still`, `untouched`, and the `grounded` and `ungrasped` that make a push."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import norm, quaternion, sub, turn_between, vector
from simgen.world.entities import bottom, closeness
from simgen.world.predicates.predicate import Predicate

STILL_WITHIN, STILL_TURN = 0.01, 0.15  # m and rad from where it started
GROUNDED_WITHIN = 0.01  # m


@kernel
def _still(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    moved = norm(sub(vector(subject.pos), vector(subject.start_pos)))
    turned = norm(turn_between(quaternion(subject.start_quat), quaternion(subject.quat)))
    return moved <= STILL_WITHIN and turned <= STILL_TURN, closeness(moved)


@kernel
def _grounded(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    height = bottom(subject) - subject.start_bottom
    return height <= GROUNDED_WITHIN, closeness(height)


@kernel
def _ungrasped(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return not subject.gripped, 0.0


@kernel
def _untouched(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return not subject.handled, 0.0


STILL = Predicate(_still, ("object",))
GROUNDED = Predicate(_grounded, ("movable",))
UNGRASPED = Predicate(_ungrasped, ("movable",))
UNTOUCHED = Predicate(_untouched, ("object",))
