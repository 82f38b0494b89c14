"""A pot in which pens and tools stand on end."""

from simgen.assets.colors import STEEL
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import band, shell, straight_vessel
from simgen.assets.meshes import join
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.004, 0.006


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, vessel = straight_vessel(size, WALL, FLOOR)
    assert vessel.area is not None
    hoops = join(band(r, z) for z in ((0, 0.1 * h), (0.9 * h, h)))
    looks = [(shell(r, r, h, WALL, FLOOR), color), (hoops, STEEL)]
    return Piece(solids=solids, looks=looks, affordances=vessel.replace(area=vessel.area.replace(snug=True)))


FAMILY = Family(
    build=build,
    size=(0.062, 0.062, 0.08),
    mass=0.15,
    smallest=(0.045, 0.045, 0.055),
    largest=(0.11, 0.11, 0.13),
    colors=("black", "gray", "blue", "white"),
    round=True,
    materials=("plastic", "metal", "wood", "ceramic"),
    settings=("office", "workshop"),
)
