"""A spoon with a thick handle, which fingers can pinch from a table."""

from simgen.assets.boxes import centered_slab, handled
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, join, lathe
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    neck = 0.35 * x
    handle = centered_slab((-x, neck), 0.42 * y, (0, h))
    bowl = lathe([(0, 0), (0.6, 0.15), (1, 0.8), (0.9, 0.8), (0.55, 0.3), (0, 0.2)], 12)
    bowl.vertices = bowl.vertices * (0.35 * x, y, h) + (0.65 * x, 0, 0)
    looks = [(join([block(handle.size, handle.pos, 0.003), bowl]), color)]
    return handled(size, handle, [centered_slab((neck, x), 0.9 * y, (0.15 * h, 0.6 * h))], looks)


FAMILY = Family(
    build=build,
    size=(0.15, 0.034, 0.014),
    mass=0.035,
    smallest=(0.1, 0.024, 0.012),
    largest=(0.3, 0.07, 0.024),
    colors=("silver", "blue", "red", "white"),
    materials=("metal", "wood", "plastic"),
    settings=("kitchen",),
)
