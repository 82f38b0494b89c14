"""`clear_of` and `blocking`: whether something stands where another's door swings, or hard by it."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import inverse, quaternion, rotate, sub, vector
from simgen.world.entities import closeness, extent, middle
from simgen.world.predicates.predicate import Predicate


@kernel
def _overlap(subject: Record, host: Record) -> float:
    """How far the subject reaches into the host's elbow room, seen from above."""
    facing = quaternion(host.quat)
    local = rotate(inverse(facing), sub(middle(subject), vector(host.pos)))
    x = abs(local[0] - host.room_center[0] * host.scale) - host.room_half[0] * host.scale
    y = abs(local[1] - host.room_center[1] * host.scale) - host.room_half[1] * host.scale
    along, across = extent(subject, rotate(facing, (1.0, 0.0, 0.0))), extent(subject, rotate(facing, (0.0, 1.0, 0.0)))
    return float(min(along - x, across - y))


@kernel
def _clear_of(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    overlap = _overlap(subject, host)
    return overlap <= 0, closeness(overlap)


@kernel
def _blocking(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    overlap = _overlap(subject, host)
    return overlap > 0, closeness(-overlap)


CLEAR_OF = Predicate(_clear_of, ("movable", "object"))
BLOCKING = Predicate(_blocking, ("movable", "object"))
