"""The things that predicates speak of: the table, each object and each part, as rows that the kernel keeps fresh."""

import math
from typing import Any

import numpy as np

from simgen.assets.flex import MARKS
from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import add, inverse, quaternion, rotate, sub, times, vector

TABLE_ROW = 0
CLOSENESS_REACH = 0.25  # m

ENTITY = np.dtype(
    [
        # Fixed by the scene. Lengths are in the entity's frame, before `scale`.
        ("body", np.int64),
        ("owner", np.int64),  # the row of the object that it is, or is a part of
        ("solid", np.int64),  # the row whose contacts are its own: its owner's, if it is only a place
        ("qpos", np.int64),  # -1 if it cannot move
        ("dof", np.int64),
        ("center", np.float64, (3,)),
        ("half", np.float64, (3,)),
        ("rest_size", np.float64, (3,)),  # of a soft thing, whose `center` and `half` follow its shape
        ("grip_point", np.float64, (3,)),
        ("area_center", np.float64, (3,)),
        ("area_half", np.float64, (2,)),
        ("area_height", np.float64),
        ("area_flare", np.float64),
        ("travel", np.float64),
        ("eye", np.float64, (3,)),
        ("hook_start", np.float64, (3,)),
        ("hook_end", np.float64, (3,)),
        ("room_center", np.float64, (2,)),  # the rectangle in which anything else is in its way
        ("room_half", np.float64, (2,)),
        ("turns", np.bool_),  # a part that is hinged, so that its travel is an angle
        ("loose", np.bool_),
        ("is_round", np.bool_),
        ("area_round", np.bool_),
        ("area_roofed", np.bool_),
        # Fixed by the episode.
        ("scale", np.float64),
        ("start_pos", np.float64, (3,)),
        ("start_quat", np.float64, (4,)),
        ("start_bottom", np.float64),
        # Measured after every control step.
        ("pos", np.float64, (3,)),
        ("quat", np.float64, (4,)),
        ("speed", np.float64),
        ("spin", np.float64),
        ("opening", np.float64),  # of a part's travel, from 0 to 1
        ("sunk", np.float64),  # m: how deep its deepest contact is
        ("n_marks", np.int64),
        ("marks", np.float64, (MARKS, 3)),  # points of a soft thing, in the world
        ("liquid", np.float64),  # the share of the scene's liquid that is in it
        ("spilled", np.float64),  # and that is lost, if it started in this
        ("gripped", np.bool_),  # squeezed between the two sides of a gripper
        ("handled", np.bool_),  # touched by any of the robot
        ("pinched", np.uint8, (2,)),  # by each side, with a bit for each arm
    ],
    align=True,
)


@kernel
def holders(entity: Record) -> int:
    """A bit for each arm that grips it."""
    return int(entity.pinched[0] & entity.pinched[1])


@kernel
def held_share(entities: Any, hand: int, hands: int) -> float:
    """How much of a loose object's weight is in this one of a robot's hands: none, half or all."""
    share = 0.0
    for i in range(len(entities)):
        bits = holders(entities[i])
        if entities[i].gripped and entities[i].loose and (hands == 1 or bits >> hand & 1):
            share = max(share, 0.5 if hands > 1 and bits != 1 << hand else 1.0)
    return share


@kernel
def to_world(entity: Record, point: Vector) -> Vector:
    """Where a point of the unscaled entity is now."""
    return add(vector(entity.pos), rotate(quaternion(entity.quat), times(point, entity.scale)))


@kernel
def middle(entity: Record) -> Vector:
    return to_world(entity, vector(entity.center))


@kernel
def extent(entity: Record, direction: Vector) -> float:
    """How far the entity reaches from its middle along a unit direction."""
    x, y, z = rotate(inverse(quaternion(entity.quat)), direction)
    along_x, along_y = abs(x) * entity.half[0], abs(y) * entity.half[1]
    outline = math.hypot(along_x, along_y) if entity.is_round else along_x + along_y
    return float((outline + abs(z) * entity.half[2]) * entity.scale)


@kernel
def bottom(entity: Record) -> float:
    return middle(entity)[2] - extent(entity, (0.0, 0.0, 1.0))


@kernel
def beyond_area(host: Record, point: Vector) -> float:
    """How far to the side of the host's surface or cavity a point is. Zero or less if it is over it."""
    local = rotate(inverse(quaternion(host.quat)), sub(point, to_world(host, vector(host.area_center))))
    x, y = (host.area_half[0] + host.area_flare) * host.scale, (host.area_half[1] + host.area_flare) * host.scale
    return float(math.hypot(local[0], local[1]) - x if host.area_round else max(abs(local[0]) - x, abs(local[1]) - y))


@kernel
def closeness(distance: float) -> float:
    """1 at no distance, falling smoothly to 0 over about half a metre."""
    return 1 - math.tanh(max(distance, 0.0) / CLOSENESS_REACH)
