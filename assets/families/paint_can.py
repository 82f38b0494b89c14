"""An open, empty tin for paint, with a label in its colour."""

from simgen.assets.colors import CREAM, STEEL
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD, band, shell, straight_vessel
from simgen.assets.meshes import drum, join
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.005


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, affordances = straight_vessel(size, WALL, FLOOR)
    label = join([band(r, (0.08 * h, 0.9 * h)), drum(r - WALL, (FLOOR / 2, FLOOR + PROUD))])
    looks = [(label, color), (shell(r, r, h, WALL, FLOOR), STEEL), (band(r + PROUD, (0.42 * h, 0.6 * h)), CREAM)]
    return Piece(solids=solids, looks=looks, affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.1, 0.1, 0.1),
    mass=0.15,
    smallest=(0.07, 0.07, 0.06),
    largest=(0.18, 0.18, 0.19),
    colors=("blue", "red", "yellow", "green", "white"),
    round=True,
    materials=("metal", "plastic"),
    settings=("workshop",),
    lid="lid",
)
