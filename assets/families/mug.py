"""A ceramic mug with its handle along +x. It is wider than a gripper opens, so it is carried by the rim."""

from simgen.assets.family import Family, Piece
from simgen.assets.hollow import round_vessel
from simgen.assets.meshes import join, lathe, loop
from simgen.physics.solids import Rgba, Solid, Vector

WALL, FLOOR = 0.005, 0.007
HANDLE_RADIUS = 0.005


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    reach, half_span = 0.55 * r, 0.3 * h
    solids, vessel = round_vessel(r, r, h, WALL, FLOOR)
    solids.append(Solid(shape="capsule", size=(HANDLE_RADIUS, half_span / 2), pos=(r + 0.9 * reach, 0, h / 2)))
    for side in (1, -1):
        arm = (r + 0.35 * reach, 0, h / 2 + side * 0.88 * half_span)
        solids.append(Solid(shape="box", size=(0.35 * reach, HANDLE_RADIUS, HANDLE_RADIUS), pos=arm))
    cup = [(0, 0), (r - 0.004, 0), (r, 0.005), (r, h - 0.002), (r - WALL / 2, h), (r - WALL, h - 0.002)]
    cup += [(r - WALL, FLOOR), (0, FLOOR)]
    return Piece(
        solids=solids,
        looks=[(join([lathe(cup), loop((r - 0.002, 0, h / 2), reach, half_span, HANDLE_RADIUS)]), color)],
        affordances=vessel.replace(
            high=(r + reach + HANDLE_RADIUS, r, h),
            grasps=tuple(grasp for grasp in vessel.grasps if grasp.across[0] < 0.6),
        ),
    )


FAMILY = Family(
    build=build,
    size=(0.078, 0.078, 0.085),
    mass=0.26,
    smallest=(0.066, 0.066, 0.055),
    largest=(0.11, 0.11, 0.13),
    colors=("red", "blue", "yellow", "green", "purple", "orange"),
    round=True,
)
