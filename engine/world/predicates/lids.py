"""`covering` and `off`: whether a loose lid shuts its vessel. They are what `closed` and `open` mean for one."""

import math

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, dot, quaternion, rotate, sub, vector
from simgen.world.entities import beyond_area, closeness, extent, middle, to_world
from simgen.world.predicates.predicate import Predicate

SEATED = 0.012  # m by which a lid may be off the middle of the rim, along any axis
ASIDE = 0.7  # of a lid's radius, by which its middle is past the rim when it is off
SQUARE, LEVEL = 0.985, 0.995  # the cosines of 10 and 6 degrees


@kernel
def _covering(lid: Record, vessel: Record, _other: Record, touching: bool, _tool: Vector) -> tuple[bool, float]:
    rim = to_world(vessel, (vessel.area_center[0], vessel.area_center[1], vessel.area_center[2] + vessel.area_height))
    x, y, z = sub(vector(lid.pos), rim)
    own, host, along = quaternion(lid.quat), quaternion(vessel.quat), (1.0, 0.0, 0.0)
    square = lid.is_round or abs(dot(rotate(own, along), rotate(host, along))) > SQUARE
    seated = math.hypot(x, y) < SEATED and abs(z) < SEATED / 2 and dot(rotate(own, UP), rotate(host, UP)) > LEVEL
    return touching and seated and square, closeness(math.hypot(x, y) + abs(z) / 2)


@kernel
def _off(lid: Record, vessel: Record, _other: Record, touching: bool, _tool: Vector) -> tuple[bool, float]:
    short = ASIDE * extent(lid, (1.0, 0.0, 0.0)) - beyond_area(vessel, middle(lid))
    return short <= 0 and not touching, closeness(short)


COVERING = Predicate(_covering, ("movable", "cavity"))
OFF = Predicate(_off, ("movable", "cavity"))
