"""A desk stapler, hinged at -x."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import STEEL
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import hull, join, span
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    profile = [(-1, 0.2), (-1, 0.62), (-0.7, 0.74), (0.85, 1), (1, 0.9), (1, 0.68)]
    arm = hull((a * x, side * y, z * h) for a, z in profile for side in (1, -1))
    magazine = hull(
        (a * x, side * 0.6 * y, z * h)
        for a, z in ((-0.8, 0.2), (-0.8, 0.4), (0.92, 0.7), (0.92, 0.48))
        for side in (1, -1)
    )
    base = span((-x, x), (-y, y), (0, 0.2 * h), 0.002)
    return cuboid(size, [(join([arm, base]), color), (magazine, STEEL)], flat_top=False)


FAMILY = Family(
    build=build,
    size=(0.115, 0.032, 0.044),
    mass=0.13,
    smallest=(0.06, 0.022, 0.028),
    largest=(0.18, 0.05, 0.07),
    colors=("black", "red", "blue", "gray"),
    materials=("plastic", "metal"),
    settings=("office",),
)
