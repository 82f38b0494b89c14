"""`hanging`: a hook passes through the subject's eye, and bears it."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import add, clip, dot, norm, sub, times, vector
from simgen.world.entities import bottom, closeness, to_world
from simgen.world.predicates.predicate import Predicate

THREADED = 0.035  # m from the middle of the eye to the hook, which is about as far as a handle's corner
CLEAR_OF_FOOT = 0.02  # m over the host's own bottom


@kernel
def _hanging(subject: Record, host: Record, _other: Record, touching: bool, _tool: Vector) -> tuple[bool, float]:
    eye, root = to_world(subject, vector(subject.eye)), to_world(host, vector(host.hook_start))
    along = sub(to_world(host, vector(host.hook_end)), root)
    distance = norm(sub(eye, add(root, times(along, clip(dot(sub(eye, root), along) / dot(along, along), 0.0, 1.0)))))
    aloft = bottom(subject) > host.pos[2] + CLEAR_OF_FOOT
    return touching and aloft and distance < THREADED * subject.scale, closeness(distance)


HANGING = Predicate(_hanging, ("hangable", "hook"))
