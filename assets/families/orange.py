"""An orange, or at its smallest a mandarin."""

from simgen.assets.colors import LEAF
from simgen.assets.cylinders import plump
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import drum, ellipsoid
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    calyx = drum(0.12 * r, (0.95 * h, h + PROUD), 5)
    return plump(size, [(ellipsoid((r, r, h / 2), (0, 0, h / 2), 8, 16), color), (calyx, LEAF)])


FAMILY = Family(
    build=build,
    size=(0.06, 0.06, 0.056),
    mass=0.11,
    smallest=(0.042, 0.042, 0.038),
    largest=(0.095, 0.095, 0.09),
    colors=("orange",),
    round=True,
    materials=("organic",),
    settings=("kitchen",),
)
