"""A length of limp rope, which starts in a wave."""

from simgen.assets.affordances import Affordances
from simgen.assets.family import Family, Piece
from simgen.assets.flex import MARKS, Flex, grid
from simgen.physics.solids import Rgba, Vector

WAVE = 0.15  # of its length, to which it may start to either side of straight


def build(size: Vector, _color: Rgba) -> Piece:
    x, y, radius = size[0] / 2, WAVE * size[0], size[2] / 2
    flex = Flex(points=grid(size, (MARKS, 1, 1), radius), radius=radius, marks=tuple((n, 0, 0) for n in range(MARKS)))
    return Piece(solids=[], looks=[], affordances=Affordances(low=(-x, -y, 0), high=(x, y, size[2])), flex=flex)


FAMILY = Family(
    build=build,
    size=(0.34, 0.014, 0.014),
    mass=0.04,
    smallest=(0.26, 0.012, 0.012),
    largest=(0.45, 0.016, 0.016),
    colors=("red", "blue", "green", "white", "purple"),
    settings=(),
    soft="strand",
)
