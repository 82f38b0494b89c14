"""A tumbler with a thick base."""

from simgen.assets.colors import shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import shell, straight_vessel
from simgen.assets.meshes import drum
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.004, 0.012


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, affordances = straight_vessel(size, WALL, FLOOR)
    looks = [(shell(r, r, h, WALL, FLOOR), color), (drum(r - WALL, (0.001, FLOOR)), shade(color, 0.85))]
    return Piece(solids=solids, looks=looks, affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.06, 0.06, 0.105),
    mass=0.18,
    smallest=(0.048, 0.048, 0.06),
    largest=(0.1, 0.1, 0.16),
    colors=("white", "blue", "green"),
    round=True,
    materials=("glass", "plastic"),
    settings=("kitchen",),
)
