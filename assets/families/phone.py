"""A small smartphone in a thick case, face up."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import CREAM
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import block, join, prism, span
from simgen.physics.solids import Rgba, Vector

CORNER = 0.006
SCREEN: Rgba = (0.1, 0.17, 0.3, 1.0)


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    case = prism([(side * a, b) for a, b in ((x, y - CORNER), (x - CORNER, y)) for side in (1, -1)], (0, h))
    screen = span((-0.88 * x, 0.88 * x), (-0.8 * y, 0.8 * y), (h / 2, h + PROUD))
    icons = [
        block((0.07 * x, 0.14 * y, PROUD), (a * x, b * y, h + PROUD))
        for a in (-0.65, 0.3, 0.6)
        for b in (-0.48, 0, 0.48)
    ]
    return cuboid(size, [(case, color), (screen, SCREEN), (join(icons), CREAM)])


FAMILY = Family(
    build=build,
    size=(0.125, 0.062, 0.014),
    mass=0.14,
    smallest=(0.09, 0.045, 0.012),
    largest=(0.17, 0.085, 0.02),
    colors=("black", "white", "blue", "pink", "red"),
    materials=("plastic", "metal"),
    settings=("office",),
)
