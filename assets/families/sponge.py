"""A washing-up sponge with its scouring side down."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import LEAF, shade
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import span
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    foam, scourer = (span((-x, x), (-y, y), z, 0.002) for z in ((0.3 * h, h), (0, 0.3 * h)))
    return cuboid(size, [(foam, color), (scourer, shade(LEAF, 0.7))])


FAMILY = Family(
    build=build,
    size=(0.088, 0.056, 0.03),
    mass=0.02,
    smallest=(0.055, 0.035, 0.018),
    largest=(0.15, 0.1, 0.06),
    colors=("yellow", "pink", "blue", "orange"),
    materials=("rubber",),
    settings=("kitchen", "workshop"),
)
