"""Upright cylinders, and the ways to pinch them."""

from math import cos, pi, sin

from simgen.assets.affordances import Affordances, Area, Grasp
from simgen.assets.family import Look, Piece
from simgen.physics.solids import Solid, Span, Vector

DIRECTIONS = 12
CORE, BELLY = 0.62, (0.2, 0.8)  # of the radius and of the height: two cylinders that stay close to a sphere


def end_grasps(radius: float, top: float, depth: float) -> list[Grasp]:
    """From above, across any diameter."""
    angles = [2 * pi * k / DIRECTIONS for k in range(DIRECTIONS // 2)]
    return [
        Grasp(point=(0, 0, top), approach=(0, 0, -1), across=(cos(a), sin(a), 0), width=2 * radius, depth=depth)
        for a in angles
    ]


def side_grasps(radius: float, z: float) -> list[Grasp]:
    """From the side, which is from above once it has fallen over."""
    angles = [2 * pi * k / DIRECTIONS for k in range(DIRECTIONS)]
    return [
        Grasp(
            point=(radius * cos(a), radius * sin(a), z),
            approach=(-cos(a), -sin(a), 0),
            across=(-sin(a), cos(a), 0),
            width=2 * radius,
            depth=2 * radius,
            tilts=(0.0,),
        )
        for a in angles
    ]


def post(radius: float, z: Span) -> Solid:
    return Solid(shape="cylinder", size=(radius, (z[1] - z[0]) / 2), pos=(0, 0, (z[0] + z[1]) / 2))


def turned(
    size: Vector, solids: list[Solid], looks: list[Look], grasps: list[Grasp], area: Area | None = None
) -> Piece:
    """A thing that is round from above, and fills `size`."""
    r = size[0] / 2
    shape = Affordances(low=(-r, -r, 0), high=(r, r, size[2]), round=True, grasps=tuple(grasps), area=area)
    return Piece(solids=solids, looks=looks, affordances=shape)


def cylindrical(size: Vector, looks: list[Look], flat_top: bool = False) -> Piece:
    """A thing that collides as one upright cylinder. Others can stand on a `flat_top`."""
    r, h = size[0] / 2, size[2]
    top = Area(center=(0, 0, h), half=(r, r), round=True) if flat_top else None
    return turned(size, [post(r, (0, h))], looks, [*end_grasps(r, h, h), *side_grasps(r, h / 2)], top)


def plump(size: Vector, looks: list[Look]) -> Piece:
    """A fruit or a soft ball: a wide belly round a narrow core, on whose flat end it rests and does not roll."""
    r, h = size[0] / 2, size[2]
    solids = [post(CORE * r, (0, h)), post(r, (BELLY[0] * h, BELLY[1] * h))]
    return turned(size, solids, looks, [*end_grasps(r, h, h), *side_grasps(r, h / 2)])
