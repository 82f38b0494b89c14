"""A cereal bowl with a wide floor."""

from simgen.assets.family import Family, Piece
from simgen.assets.hollow import round_vessel
from simgen.assets.meshes import lathe
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.007
FOOT = 0.78  # of the rim's radius


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, affordances = round_vessel(FOOT * r, r, h, WALL, FLOOR)
    outside = [(0, 0), (0.66 * r, 0), (0.8 * r, 0.14 * h), (0.91 * r, 0.48 * h), (r, h - 0.002), (r - WALL / 2, h)]
    inside = [(r - WALL, h - 0.002), (0.91 * r - WALL, 0.5 * h), (0.8 * r - WALL, FLOOR + 0.1 * h), (0.62 * r, FLOOR)]
    return Piece(solids=solids, looks=[(lathe([*outside, *inside, (0, FLOOR)]), color)], affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.14, 0.14, 0.06),
    mass=0.22,
    smallest=(0.09, 0.09, 0.04),
    largest=(0.26, 0.26, 0.11),
    colors=("blue", "white", "green", "yellow", "pink"),
    round=True,
    materials=("ceramic", "plastic", "wood", "metal", "glass"),
    settings=("kitchen",),
)
