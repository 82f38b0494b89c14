"""`open` and `closed`. A drawer that is ajar is neither."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import clip
from simgen.world.predicates.predicate import Predicate

OPEN_FROM = 0.8  # of its travel
CLOSED_WITHIN = 0.005  # m


@kernel
def _open(drawer: Record, _host: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return drawer.opening >= OPEN_FROM, clip(drawer.opening / OPEN_FROM, 0.0, 1.0)


@kernel
def _closed(drawer: Record, _host: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return drawer.opening * drawer.travel * drawer.scale <= CLOSED_WITHIN, clip(1 - drawer.opening, 0.0, 1.0)


OPEN = Predicate(_open, ("drawer",))
CLOSED = Predicate(_closed, ("drawer",))
