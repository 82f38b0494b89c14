"""`upright`, `lying` and `upside_down`."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, quaternion, rotate
from simgen.world.predicates.predicate import Predicate

UPRIGHT_COSINE = 0.966  # 15 degrees
LYING_SINE = 0.42  # 25 degrees, since a thing that tapers does not lie level


@kernel
def _upright(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    cosine = rotate(quaternion(subject.quat), UP)[2]
    return cosine >= UPRIGHT_COSINE, (cosine + 1) / 2


@kernel
def _lying(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    sine = abs(rotate(quaternion(subject.quat), UP)[2])
    return sine <= LYING_SINE, 1 - sine


@kernel
def _upside_down(subject: Record, _host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    cosine = -rotate(quaternion(subject.quat), UP)[2]
    return cosine >= UPRIGHT_COSINE, (cosine + 1) / 2


UPRIGHT = Predicate(_upright, ("movable",))
LYING = Predicate(_lying, ("movable",))
UPSIDE_DOWN = Predicate(_upside_down, ("movable",))
