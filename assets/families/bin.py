"""A small waste bin for a desk or a worktop."""

from simgen.assets.colors import CREAM, shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD, square_vessel
from simgen.assets.meshes import block, blocks, hull, join
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.005
RIM = 0.016


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    solids, affordances = square_vessel(size, WALL, FLOOR)
    rim = [
        block((wall.size[0] + PROUD, wall.size[1] + PROUD, RIM / 2), (*wall.pos[:2], h - RIM / 2 + PROUD))
        for wall in solids[1:]
    ]
    signs = [
        hull(
            (a * x, side * (y + depth), z * h)
            for a, z in ((-0.22, 0.25), (0.22, 0.25), (0, 0.62))
            for depth in (-PROUD, PROUD)
        )
        for side in (1, -1)
    ]
    looks = [(blocks(solids), color), (join(rim), shade(color, 0.65)), (join(signs), CREAM)]
    return Piece(solids=solids, looks=looks, affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.22, 0.17, 0.12),
    mass=0.25,
    smallest=(0.13, 0.11, 0.08),
    largest=(0.34, 0.28, 0.24),
    colors=("gray", "green", "blue", "black"),
    materials=("plastic", "metal", "wicker", "cardboard"),
    settings=("kitchen", "office", "workshop"),
)
