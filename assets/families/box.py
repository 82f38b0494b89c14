"""A closed box or block, about as dense as softwood."""

from simgen.assets.boxes import cuboid
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    half = [length / 2 for length in size]
    return cuboid(size, [(block(half, (0, 0, half[2]), bevel=0.002), color)])


FAMILY = Family(
    build=build,
    size=(0.05, 0.05, 0.05),
    mass=0.065,
    smallest=(0.025, 0.025, 0.025),
    largest=(0.16, 0.16, 0.16),
    colors=("red", "blue", "green", "yellow", "orange", "purple"),
    materials=("wood", "plastic", "cardboard", "metal"),
    settings=("office", "workshop"),
)
