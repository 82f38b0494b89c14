"""A soft ball with a stripe. It flattens where it lies, so it stays where it is put."""

from math import cos, pi

from simgen.assets.colors import CREAM
from simgen.assets.cylinders import plump
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import ellipsoid, lathe
from simgen.physics.solids import Rgba, Vector

RINGS = 8
STRIPE = 0.08  # of the height, to each side of the equator


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    edge = cos(pi / RINGS) * r + PROUD / 2
    stripe = lathe(
        [
            ((r + edge) / 2 + PROUD, (0.5 - STRIPE) * h),
            (r + PROUD, h / 2),
            ((r + edge) / 2 + PROUD, (0.5 + STRIPE) * h),
        ],
        16,
    )
    return plump(size, [(ellipsoid((r, r, h / 2), (0, 0, h / 2), RINGS, 16), color), (stripe, CREAM)])


FAMILY = Family(
    build=build,
    size=(0.056, 0.056, 0.056),
    mass=0.05,
    smallest=(0.03, 0.03, 0.03),
    largest=(0.12, 0.12, 0.12),
    colors=("red", "yellow", "green", "blue", "orange"),
    round=True,
    materials=("rubber", "plastic", "wood", "metal"),
    settings=("office", "workshop"),
)
