"""A small, thick towel."""

from itertools import product

from simgen.assets.affordances import Affordances
from simgen.assets.family import Family, Piece
from simgen.assets.flex import Flex, grid
from simgen.physics.solids import Rgba, Vector

CELL = 0.025  # m. A pinch raises a pleat only if there are two whole cells between the open fingers.
# It stretches easily, or its coarse triangles would lock like paper. It bends under its own weight over 3 cm, so a
# turned-up hem springs flat and a folded half stays.
YOUNG, THICKNESS = 6e3, 0.007


def build(size: Vector, _color: Rgba) -> Piece:
    x, y, height = size[0] / 2, size[1] / 2, size[2]
    # An odd count puts a row of points on each middle line, where it is pinched and where it creases.
    along, across = (2 * round(half / CELL) + 1 for half in (x, y))
    rows, columns = ((0, round((n - 1) / 3), n - 1 - round((n - 1) / 3), n - 1) for n in (along, across))
    flex = Flex(
        points=grid(size, (along, across, 1), height / 2),
        radius=height / 2,
        marks=tuple(product(rows, columns, (0,))),
        young=YOUNG,
        thickness=THICKNESS,
    )
    return Piece(solids=[], looks=[], affordances=Affordances(low=(-x, -y, 0), high=(x, y, height)), flex=flex)


FAMILY = Family(
    build=build,
    size=(0.3, 0.15, 0.006),
    mass=0.04,
    smallest=(0.24, 0.13, 0.006),
    largest=(0.38, 0.24, 0.006),
    colors=("blue", "red", "green", "yellow", "purple"),
    settings=(),
    soft="sheet",
)
