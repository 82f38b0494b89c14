"""A vase with a round belly and a long, open neck, by which it is carried."""

from simgen.assets.cylinders import end_grasps, post, side_grasps, turned
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import round_vessel
from simgen.assets.meshes import lathe
from simgen.physics.solids import Rgba, Vector

WALL = 0.004
NECK = 0.62  # of the belly's radius


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    neck, floor = NECK * r, 0.4 * h
    solids, vessel = round_vessel(neck, neck, h, WALL, floor)
    outside = [
        (0, 0),
        (neck, 0),
        (0.92 * r, 0.1 * h),
        (r, 0.26 * h),
        (0.88 * r, 0.44 * h),
        (0.94 * neck, 0.64 * h),
        (neck, h),
    ]
    looks = [
        (
            lathe([*outside, (neck - WALL, h), (0.94 * neck - WALL, 0.64 * h), (0.9 * neck - WALL, floor), (0, floor)]),
            color,
        )
    ]
    grasps = [*end_grasps(neck, h, h - floor), *side_grasps(neck, 0.6 * h)]
    return turned(size, [*solids, post(r, (0.1 * h, floor))], looks, grasps, vessel.area)


FAMILY = Family(
    build=build,
    size=(0.09, 0.09, 0.16),
    mass=0.3,
    smallest=(0.065, 0.065, 0.11),
    largest=(0.14, 0.14, 0.26),
    colors=("blue", "white", "green", "purple"),
    round=True,
    materials=("ceramic", "glass", "stone", "metal"),
    settings=("kitchen", "office"),
)
