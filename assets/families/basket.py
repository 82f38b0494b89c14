"""A slatted basket. Its gaps are narrower than any object, so its walls collide as solid."""

import numpy as np

from simgen.assets.colors import shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import square_vessel
from simgen.assets.meshes import block, blocks, join
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.006, 0.006
SLAT_PITCH = 0.026
POST = 0.008


def build(size: Vector, color: Rgba) -> Piece:
    solids, affordances = square_vessel(size, WALL, FLOOR)
    floor, *walls = solids
    count = max(2, round((size[2] - FLOOR) / SLAT_PITCH))
    pitch = (size[2] - FLOOR) / count
    slats = [
        block((*wall.size[:2], 0.36 * pitch), (*wall.pos[:2], size[2] - (row + 0.36) * pitch))
        for wall in walls
        for row in range(count)
    ]
    corner = np.array(size[:2]) / 2 - POST / 2
    posts = [
        block((POST / 2 + 0.0005, POST / 2 + 0.0005, size[2] / 2), (x * corner[0], y * corner[1], size[2] / 2 + 0.0003))
        for x in (-1, 0, 1)
        for y in (-1, 1)
    ]
    looks = [(join(slats), color), (join([blocks([floor]), *posts]), shade(color, 0.75))]
    return Piece(solids=solids, looks=looks, affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.27, 0.2, 0.08),
    mass=0.22,
    smallest=(0.15, 0.12, 0.05),
    largest=(0.4, 0.3, 0.16),
    colors=("brown", "green", "blue", "white"),
    materials=("plastic", "wicker", "wood", "metal"),
)
