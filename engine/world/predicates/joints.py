"""`open`, `closed`, `turned_on` and `turned_off`. A door that is ajar, or a knob half turned, is neither."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import clip
from simgen.world.predicates.predicate import Predicate

OPEN_FROM, ON_FROM, OFF_WITHIN = 0.8, 0.7, 0.2  # of its travel
CLOSED_WITHIN, CLOSED_ANGLE = 0.005, 0.035  # m for a drawer, and rad for a door or a lid


@kernel
def _open(part: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return part.opening >= OPEN_FROM, clip(part.opening / OPEN_FROM, 0.0, 1.0)


@kernel
def _closed(part: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    allowed = CLOSED_ANGLE if part.turns else CLOSED_WITHIN / part.scale
    return part.opening * part.travel <= allowed, clip(1 - part.opening, 0.0, 1.0)


@kernel
def _turned_on(part: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return part.opening >= ON_FROM, clip(part.opening / ON_FROM, 0.0, 1.0)


@kernel
def _turned_off(part: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return part.opening <= OFF_WITHIN, clip(1 - part.opening, 0.0, 1.0)


OPEN = Predicate(_open, ("opening",))
CLOSED = Predicate(_closed, ("opening",))
TURNED_ON = Predicate(_turned_on, ("control",))
TURNED_OFF = Predicate(_turned_off, ("control",))
