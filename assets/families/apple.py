"""An apple, with its stalk in a dimple."""

from simgen.assets.colors import BARK, LEAF
from simgen.assets.cylinders import plump
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import ellipsoid, lathe, tube
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    skin = [
        (0, 0.04),
        (0.4, 0),
        (0.75, 0.14),
        (0.96, 0.42),
        (1, 0.62),
        (0.86, 0.86),
        (0.55, 0.99),
        (0.25, 0.96),
        (0, 0.86),
    ]
    stalk = tube([(0, 0, 0.85 * h), (0.08 * r, 0, h + 0.002)], 0.0016, 4)
    leaf = ellipsoid((0.3 * r, 0.14 * r, 0.001), (0.36 * r, 0, h + 0.001), 2, 6)
    return plump(size, [(lathe([(a * r, z * h) for a, z in skin], 16), color), (stalk, BARK), (leaf, LEAF)])


FAMILY = Family(
    build=build,
    size=(0.06, 0.06, 0.056),
    mass=0.11,
    smallest=(0.045, 0.045, 0.042),
    largest=(0.09, 0.09, 0.085),
    colors=("red", "green", "yellow"),
    round=True,
    materials=("organic",),
    settings=("kitchen", "office"),
)
