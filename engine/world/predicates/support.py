"""`on` and `inside`."""

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, dot, quaternion, rotate, sub, vector
from simgen.world.entities import beyond_area, bottom, closeness, extent, middle, to_world
from simgen.world.predicates.predicate import Predicate

SINK = 0.008  # m by which a bounding box may dip under the floor that holds it, as a tilted bowl's does
STICKS_OUT = 0.002  # m
BELOW_RIM = 0.75  # of a cavity's height, under which a thing's bottom is in it
LEVEL = 0.7  # the cosine of the tilt past which a host has fallen over


@kernel
def _placement(subject: Record, host: Record) -> tuple[bool, float, float]:
    """Whether the subject is over the host's floor, how high over it, and how near to standing on it."""
    aside = beyond_area(host, middle(subject))
    if host.area_roofed:  # what sticks out of the mouth is not in, and would stop the door
        way = rotate(quaternion(host.quat), (1.0, 0.0, 0.0))
        out = dot(sub(middle(subject), to_world(host, vector(host.area_center))), way) + extent(subject, way)
        aside = max(aside, out - host.area_half[0] * host.scale - STICKS_OUT)
    height = bottom(subject) - to_world(host, vector(host.area_center))[2]
    over = aside <= 0 and height > -SINK and rotate(quaternion(host.quat), UP)[2] > LEVEL
    return over, height, closeness(max(aside, 0.0) + abs(height) / 2)


@kernel
def _on(subject: Record, host: Record, _other: Record, touching: bool, _tool: Vector) -> tuple[bool, float]:
    over, _, progress = _placement(subject, host)
    return over and touching, progress


@kernel
def _inside(subject: Record, host: Record, _other: Record, _touching: bool, _tool: Vector) -> tuple[bool, float]:
    """Its middle is within the walls and its bottom is well below the rim. It may lie on other contents."""
    over, height, progress = _placement(subject, host)
    return over and height < BELOW_RIM * host.area_height * host.scale, progress


ON = Predicate(_on, ("movable", "surface"))
INSIDE = Predicate(_inside, ("movable", "cavity"))
