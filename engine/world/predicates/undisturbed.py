"""`upright` and `still`, which are mostly asked for in `keep`."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, norm, quaternion, rotate, sub, turn_between, vector
from simgen.world.entities import closeness
from simgen.world.predicates.predicate import Predicate

UPRIGHT_COSINE = 0.966  # 15 degrees
STILL_WITHIN, STILL_TURN = 0.01, 0.15  # m and rad from where it started


@kernel
def _upright(subject: Record, _host: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    cosine = rotate(quaternion(subject.quat), UP)[2]
    return cosine >= UPRIGHT_COSINE, (cosine + 1) / 2


@kernel
def _still(subject: Record, _host: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    moved = norm(sub(vector(subject.pos), vector(subject.start_pos)))
    turned = norm(turn_between(quaternion(subject.start_quat), quaternion(subject.quat)))
    return moved <= STILL_WITHIN and turned <= STILL_TURN, closeness(moved)


UPRIGHT = Predicate(_upright, ("movable",))
STILL = Predicate(_still, ("object",))
