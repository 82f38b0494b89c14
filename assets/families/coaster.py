"""A coaster with a low lip, which is what lets a parallel gripper lift it."""

from simgen.assets.affordances import Area
from simgen.assets.colors import shade
from simgen.assets.cylinders import turned
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD, round_vessel, shell
from simgen.assets.meshes import drum
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.004, 0.003


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, dish = round_vessel(r, r, h, WALL, FLOOR)
    mat = Area(center=(0, 0, FLOOR), half=(r - WALL, r - WALL), round=True)  # a handle may overhang so low a lip
    looks = [(shell(r, r, h, WALL, FLOOR), color), (drum(0.8 * r, (FLOOR / 2, FLOOR + PROUD)), shade(color, 1.3))]
    return turned(size, solids, looks, list(dish.grasps), mat)


FAMILY = Family(
    build=build,
    size=(0.115, 0.115, 0.017),
    mass=0.04,
    smallest=(0.085, 0.085, 0.015),
    largest=(0.16, 0.16, 0.022),
    colors=("brown", "beige", "black", "red"),
    round=True,
    materials=("wood", "rubber", "stone", "ceramic"),
    settings=("kitchen", "office"),
)
