"""An open preserving jar with a label, and a thread for a lid."""

from simgen.assets.colors import CREAM
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import band, straight_vessel
from simgen.assets.meshes import lathe
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.006


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, affordances = straight_vessel(size, WALL, FLOOR)
    neck = [(r, h - 0.022), (r - 0.003, h - 0.015), (r - 0.003, h - 0.008), (r, h - 0.006), (r, h)]
    body = lathe([(0, 0), (r - 0.004, 0), (r, 0.005), *neck, (r - WALL, h), (r - WALL, FLOOR), (0, FLOOR)])
    return Piece(solids=solids, looks=[(body, color), (band(r, (0.25 * h, 0.55 * h)), CREAM)], affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.085, 0.085, 0.095),
    mass=0.2,
    smallest=(0.055, 0.055, 0.06),
    largest=(0.13, 0.13, 0.18),
    colors=("white", "orange", "brown", "green"),
    round=True,
    materials=("glass", "ceramic", "plastic"),
    settings=("kitchen", "workshop"),
    lid="lid",
)
