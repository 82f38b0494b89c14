"""A small baking dish with straight, fluted sides."""

from math import cos, pi, sin

from simgen.assets.colors import shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import round_vessel, shell
from simgen.assets.meshes import join, tube
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.006
FLUTES = 20


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, affordances = round_vessel(r, r, h, WALL, FLOOR)
    angles = [2 * pi * flute / FLUTES for flute in range(FLUTES)]
    flutes = [
        tube([((r - 0.001) * cos(a), (r - 0.001) * sin(a), z) for z in (0.1 * h, 0.75 * h)], 0.002, 3) for a in angles
    ]
    looks = [(shell(r, r, h, WALL, FLOOR), color), (join(flutes), shade(color, 0.8))]
    return Piece(solids=solids, looks=looks, affordances=affordances)


FAMILY = Family(
    build=build,
    size=(0.088, 0.088, 0.042),
    mass=0.13,
    smallest=(0.07, 0.07, 0.03),
    largest=(0.13, 0.13, 0.065),
    colors=("white", "beige", "blue", "red"),
    round=True,
    materials=("ceramic", "glass", "metal"),
    settings=("kitchen",),
)
