"""Where the table, the walls and the robot are, seen from above. They depend on how the robot stands."""

from collections.abc import Sequence
from math import pi

import numpy as np

from simgen.core.errors import InputError
from simgen.physics.solids import FLOOR_Z, IDENTITY, ORIGIN, Span
from simgen.physics.spatial import add, compose, quaternion, rotate
from simgen.robots import Robot
from simgen.scenes.instances import typical
from simgen.scenes.outlines import Outline
from simgen.scenes.spec import Region, SceneObject

# The table's top is the plane z = 0. A bolted robot stands on it at the origin, and any other before its near edge.
TABLE_X = (-0.25, 1.05)
TABLE_Y = (-0.8, 0.8)
EDGE_GAP = 0.05  # m between that edge and a robot at the origin
ROAMING: tuple[Span, Span] = ((-3.0, 2.2), (-2.2, 2.2))  # the walls of a wheeled robot's room
BASE_REGION = Region(x=(-1.9, -0.1), y=(-1.0, 1.0))

# Furniture with a top stands by a wall and faces the room. What has none stands in the middle, in the way.
_BY_A_WALL = (
    ((-1.2, -0.4), (1.7, 1.8), -pi / 2),
    ((-1.2, -0.4), (-1.8, -1.7), pi / 2),
    ((-2.6, -2.5), (-0.5, 0.5), 0.0),
    ((0.7, 1.3), (1.8, 1.85), -pi / 2),
    ((0.7, 1.3), (-1.85, -1.8), pi / 2),
)
_IN_THE_WAY = (((-1.1, -0.7), (-0.35, 0.35)), ((-2.1, -1.7), (0.6, 1.2)), ((-2.1, -1.7), (-1.2, -0.6)))
_ASKEW = 0.2  # rad


def table_x(robot: Robot) -> Span:
    if robot.base.kind == "bolted":
        return TABLE_X
    return max(x + radius for x, _, radius in robot.base.footprints) + EDGE_GAP, TABLE_X[1]


def table_outline(robot: Robot) -> Outline:
    near, far = table_x(robot)
    return Outline((near + far) / 2, 0.0, (far - near) / 2, TABLE_Y[1])


def off_limits(robot: Robot) -> list[Outline]:
    """What nothing on the table may overlap: the robot's feet, or the air before the table's near edge."""
    if robot.base.kind == "bolted":
        return [Outline(x, y, radius=radius) for x, y, radius in robot.base.footprints]
    return [Outline(table_x(robot)[0] - EDGE_GAP / 2 - 1.0, 0.0, 1.0, 2 * TABLE_Y[1])]


def shoulders(robot: Robot) -> list[tuple[float, float]]:
    """Where each arm's first joint is."""
    places = []
    for arm in robot.arms:
        pos, quat = ORIGIN, IDENTITY
        for link in robot.chain(robot.links_of(arm)[0].name):
            turn = quaternion(np.divide(link.quat, np.linalg.norm(link.quat)))
            pos, quat = add(pos, rotate(quat, link.pos)), compose(quat, turn)
        places.append(pos[:2] if arm.reach else ORIGIN[:2])
    return places


def floor_regions(items: Sequence[SceneObject]) -> dict[str, Region]:
    walls = [Region(x=x, y=y, yaw=(round(a - _ASKEW, 4), round(a + _ASKEW, 4)), z=FLOOR_Z) for x, y, a in _BY_A_WALL]
    middle, regions = [Region(x=x, y=y, z=FLOOR_Z) for x, y in _IN_THE_WAY], {}
    for item in items:
        if not (free := walls if typical(item.category).affordances.area else middle):
            raise InputError(f"The room has no place left for {item.id}. Give it a region of its own in a task file.")
        regions[item.id] = free.pop(0)
    return regions
