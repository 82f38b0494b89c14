"""A block and a ball of foam, which a pinch squashes."""

from dataclasses import replace
from itertools import product

import numpy as np

from simgen.assets.boxes import cuboid
from simgen.assets.cylinders import plump
from simgen.assets.family import Family, Piece
from simgen.assets.flex import Flex, grid
from simgen.physics.solids import Rgba, Vector

POINTS, SKIN = 4, 0.002  # to a side, and m round them
YOUNG = 1.6e5  # Pa
# The corners, and a point on each face.
_MARKS = (*product((0, 3), (0, 3), (0, 3)), (0, 1, 1), (3, 2, 2), (2, 0, 1), (1, 3, 2), (1, 2, 0), (2, 1, 3))


def _flex(points: np.ndarray) -> Flex:
    return Flex(points=points, radius=SKIN, marks=_MARKS, young=YOUNG)


def block(size: Vector, _color: Rgba) -> Piece:
    return replace(cuboid(size, [], flat_top=False), flex=_flex(grid(size, (POINTS,) * 3, SKIN)))


def ball(size: Vector, _color: Rgba) -> Piece:
    """The block's points, each drawn in to the sphere that its shell of the cube holds. It rests on a facet."""
    middle, half = np.array([0, 0, size[2] / 2]), np.array(size) / 2 - SKIN
    cube = (grid(size, (POINTS,) * 3, SKIN) - middle) / half
    round_ = cube * np.abs(cube).max(axis=-1, keepdims=True) / np.linalg.norm(cube, axis=-1, keepdims=True)
    return replace(plump(size, []), flex=_flex(middle + half * round_ / round_.max()))


BLOCK = Family(
    build=block,
    size=(0.07, 0.05, 0.05),
    mass=0.04,
    smallest=(0.035, 0.035, 0.03),
    largest=(0.12, 0.09, 0.08),
    colors=("yellow", "pink", "green", "blue", "orange"),
    materials=("rubber",),
    settings=(),
    soft="lump",
)
BALL = replace(
    BLOCK,
    build=ball,
    size=(0.056, 0.056, 0.056),
    mass=0.03,
    smallest=(0.04, 0.04, 0.04),
    largest=(0.09, 0.09, 0.09),
    colors=("orange", "red", "green", "blue", "purple"),
    round=True,
)
