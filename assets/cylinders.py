"""The ways to pinch an upright cylinder."""

from math import cos, pi, sin

from simgen.assets.affordances import Grasp

DIRECTIONS = 12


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
