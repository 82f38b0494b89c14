"""`poured`, `emptied` and `unspilled`. Each speaks of the vessel that a liquid starts in, and counts its particles."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import norm, sub
from simgen.world.entities import closeness, middle
from simgen.world.predicates.predicate import Predicate

POURED_SHARE = 0.9
DREGS = 0.03
MAX_SPILL = 0.02


@kernel
def _poured(subject: Record, host: Record, _other: Record, touching: bool, _tool: Vector) -> tuple[bool, float]:
    """The two must not touch, or standing one vessel in the other would do."""
    near = closeness(norm(sub(middle(subject), middle(host))))
    return host.liquid >= POURED_SHARE and not touching, 0.2 * near + 0.8 * min(host.liquid / POURED_SHARE, 1.0)


@kernel
def _emptied(subject: Record, host: Record, other: Record, touching: bool, tool: Vector) -> tuple[bool, float]:
    holds, progress = _poured(subject, host, other, touching, tool)
    return holds and subject.liquid <= DREGS, progress


@kernel
def _unspilled(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    return subject.spilled <= MAX_SPILL, 1 - subject.spilled


POURED = Predicate(_poured, ("filled", "vessel"))
EMPTIED = Predicate(_emptied, ("filled", "vessel"), in_hand=True)
UNSPILLED = Predicate(_unspilled, ("filled",))
