"""A small, flat box of food: butter, cream cheese, pudding or cookies."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import CREAM, shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import block, ellipsoid, span
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    wrapper = span((-0.45 * x, 0.3 * x), (-y - PROUD, y + PROUD), (0.001, h + PROUD))
    badge = ellipsoid((0.24 * x, 0.55 * y, 0.001), (-0.075 * x, 0, h + PROUD), 2, 10)
    return cuboid(
        size, [(block((x, y, h / 2), (0, 0, h / 2), 0.0015), color), (wrapper, CREAM), (badge, shade(color, 0.7))]
    )


FAMILY = Family(
    build=build,
    size=(0.085, 0.048, 0.028),
    mass=0.11,
    smallest=(0.05, 0.03, 0.016),
    largest=(0.16, 0.1, 0.06),
    colors=("blue", "yellow", "brown", "red", "green"),
    materials=("cardboard", "paper", "plastic"),
    settings=("kitchen",),
)
