"""A tapered cup with no handle."""

from simgen.assets.colors import shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import band, round_vessel, shell
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.004, 0.005
FOOT = 0.8  # of the rim's radius


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, affordances = round_vessel(FOOT * r, r, h, WALL, FLOOR)
    lip = band((FOOT + 0.88 * (1 - FOOT)) * r, (0.88 * h, h), r)
    return Piece(
        solids=solids,
        looks=[(shell(FOOT * r, r, h, WALL, FLOOR), color), (lip, shade(color, 1.3))],
        affordances=affordances,
    )


FAMILY = Family(
    build=build,
    size=(0.08, 0.08, 0.082),
    mass=0.06,
    smallest=(0.066, 0.066, 0.055),
    largest=(0.11, 0.11, 0.13),
    colors=("blue", "red", "white", "yellow", "green"),
    round=True,
    materials=("plastic", "paper", "ceramic", "glass", "metal"),
    settings=("kitchen", "office", "workshop"),
)
