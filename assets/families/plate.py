"""A flat plate with a raised lip, which is what lets a parallel gripper lift it from a table."""

from simgen.assets.family import Family, Piece
from simgen.assets.hollow import round_vessel
from simgen.assets.meshes import lathe
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.005
FLARE = 0.004


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, affordances = round_vessel(r - FLARE, r, h, WALL, FLOOR)
    outside = [(0, 0), (r - 2 * FLARE, 0), (r - 0.7 * FLARE, 0.3 * h), (r, h - 0.001), (r - WALL / 2, h)]
    inside = [(r - WALL, h - 0.001), (r - FLARE - WALL, FLOOR + 0.003), (r - FLARE - 2.5 * WALL, FLOOR), (0, FLOOR)]
    return Piece(solids=solids, looks=[(lathe(outside + inside), color)], affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.18, 0.18, 0.025),
    mass=0.2,
    smallest=(0.12, 0.12, 0.02),
    largest=(0.28, 0.28, 0.035),
    colors=("white", "blue", "gray", "green"),
    round=True,
    materials=("ceramic", "plastic", "paper", "wood", "metal"),
    settings=("kitchen",),
)
