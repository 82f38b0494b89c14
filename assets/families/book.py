"""A hardback that stands on its bottom edge, with its spine towards +x."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import CREAM
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import join, span
from simgen.physics.solids import Rgba, Vector

COVER = 0.003


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    covers = [span((-x, x), side, (0, h)) for side in ((-y, COVER - y), (y - COVER, y))]
    spine = span((x - COVER, x), (COVER - y, y - COVER), (0, h))
    pages = span((COVER - x, x - COVER), (COVER - y, y - COVER), (COVER / 2, h - COVER / 2))
    titles = [
        span((-0.6 * x, 0.6 * x), (-y - PROUD, y + PROUD), (0.66 * h, 0.8 * h)),
        span((x - COVER, x + PROUD), (-0.5 * y, 0.5 * y), (0.3 * h, 0.8 * h)),
    ]
    return cuboid(size, [(join([*covers, spine]), color), (join([pages, *titles]), CREAM)], flat_top=False)


FAMILY = Family(
    build=build,
    size=(0.1, 0.03, 0.14),
    mass=0.22,
    smallest=(0.07, 0.016, 0.09),
    largest=(0.2, 0.06, 0.27),
    colors=("red", "blue", "green", "black", "brown", "yellow"),
    materials=("paper",),
    settings=("office",),
)
