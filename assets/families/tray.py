"""A shallow plastic tray."""

from simgen.assets.colors import shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import square_vessel
from simgen.assets.meshes import blocks
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.006, 0.005


def build(size: Vector, color: Rgba) -> Piece:
    solids, affordances = square_vessel(size, WALL, FLOOR)
    looks = [(blocks(solids[:1]), shade(color, 0.85)), (blocks(solids[1:]), color)]
    return Piece(solids=solids, looks=looks, affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.28, 0.2, 0.032),
    mass=0.22,
    smallest=(0.16, 0.12, 0.025),
    largest=(0.42, 0.32, 0.05),
    colors=("gray", "blue", "green", "black", "white"),
    materials=("plastic", "wood", "metal"),
)
