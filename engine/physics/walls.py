"""Keep a liquid's particles out of moving solids. The solids push the liquid, and it does not push back."""

import math
from typing import Any

import mujoco
import numpy as np

from simgen.physics.jit import compile_entry, kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import (
    add,
    clip,
    compose,
    cross,
    dot,
    inverse,
    norm,
    quaternion,
    rotate,
    store,
    sub,
    times,
    turn,
    vector,
)

BOX, CYLINDER, CAPSULE = (int(getattr(mujoco.mjtGeom, f"mjGEOM_{name}")) for name in ("BOX", "CYLINDER", "CAPSULE"))
DRAG = 20.0  # 1/s, on a particle's sliding along a wall

# A solid at the start of a control step, and its steady motion through it. A sphere is a capsule of no length.
WALL = np.dtype(
    [
        ("kind", np.int64),
        ("size", np.float64, (3,)),
        ("reach", np.float64),  # the radius of a sphere round it
        ("pos", np.float64, (3,)),
        ("quat", np.float64, (4,)),
        ("velocity", np.float64, (3,)),
        ("spin", np.float64, (3,)),
    ],
    align=True,
)


@kernel
def _from_edges(beyond: Vector, ways: tuple[Vector, Vector, Vector]) -> tuple[float, Vector]:
    """The distance to a solid and the way out of it, from how far a point is beyond each of three faces."""
    outside, nearest = (0.0, 0.0, 0.0), 0
    for k in range(3):
        outside = add(outside, times(ways[k], max(beyond[k], 0.0)))
        if beyond[k] > beyond[nearest]:
            nearest = k
    distance = norm(outside)
    if distance > 0:
        return distance, times(outside, 1 / distance)
    return beyond[nearest], ways[nearest]


@kernel
def _distance(wall: Record, point: Vector) -> tuple[float, Vector]:
    (x, y, z), (a, b, c) = point, vector(wall.size)
    up = (0.0, 0.0, math.copysign(1.0, z))
    if wall.kind == BOX:
        ways = (math.copysign(1.0, x), 0.0, 0.0), (0.0, math.copysign(1.0, y), 0.0), up
        return _from_edges((abs(x) - a, abs(y) - b, abs(z) - c), ways)
    if wall.kind == CYLINDER:
        radius = math.hypot(x, y) + 1e-12
        return _from_edges((radius - a, -1e9, abs(z) - b), ((x / radius, y / radius, 0.0), up, up))
    offset = (x, y, z - clip(z, -b, b))
    length = norm(offset) + 1e-12
    return length - a, times(offset, 1 / length)


@compile_entry
def collide(pos: Any, vel: Any, walls: Any, elapsed: float, step: float, radius: float) -> None:
    """Move each particle out of the walls as they are after `elapsed` seconds, and take away its speed into them."""
    for w in range(len(walls)):
        wall = walls[w]
        center = add(vector(wall.pos), times(vector(wall.velocity), elapsed))
        quat = compose(turn(times(vector(wall.spin), elapsed)), quaternion(wall.quat))
        back, reach = inverse(quat), (wall.reach + radius) ** 2
        for i in range(len(pos)):
            offset = sub(vector(pos[i]), center)
            if dot(offset, offset) > reach:
                continue
            distance, way = _distance(wall, rotate(back, offset))
            if distance >= radius:
                continue
            normal, own = rotate(quat, way), add(vector(wall.velocity), cross(vector(wall.spin), offset))
            relative = sub(vector(vel[i]), own)
            leaving = dot(relative, normal)
            sliding = times(sub(relative, times(normal, leaving)), 1 - DRAG * step)
            store(pos[i], 0, add(vector(pos[i]), times(normal, radius - distance)))
            store(vel[i], 0, add(add(own, sliding), times(normal, max(leaving, 0.0))))
