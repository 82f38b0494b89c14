"""A round peg that is fixed upright in the table, with a knob on top."""

from simgen.assets.cylinders import post, turned
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import lathe
from simgen.physics.solids import Rgba, Vector

NECK = 0.8  # of the knob's radius


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    outline = [(0, 0), (NECK * r, 0), (NECK * r, 0.75 * h), (r, 0.8 * h), (r, 0.94 * h), (0.7 * r, h), (0, h)]
    return turned(size, [post(NECK * r, (0, h))], [(lathe(outline), color)], [])


FAMILY = Family(
    build=build,
    size=(0.03, 0.03, 0.06),
    mass=0.03,
    smallest=(0.018, 0.018, 0.04),
    largest=(0.05, 0.05, 0.1),
    colors=("gray", "brown", "white", "black"),
    materials=("metal", "wood", "plastic"),
    settings=(),
    round=True,
    fixed=True,
)
