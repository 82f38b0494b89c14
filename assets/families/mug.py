"""A ceramic mug with its handle along +x. It is wider than a gripper opens, so it is carried by the rim."""

from simgen.assets.affordances import Rod
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import round_vessel
from simgen.assets.meshes import join, lathe, loop
from simgen.physics.solids import Rgba, Solid, Vector

WALL, FLOOR = 0.005, 0.007
HANDLE_RADIUS = 0.005


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    reach, half_span = 0.75 * r, 0.32 * h
    solids, vessel = round_vessel(r, r, h, WALL, FLOOR)
    grip = (HANDLE_RADIUS, HANDLE_RADIUS, half_span)
    solids.append(Solid(shape="box", size=grip, pos=(r + reach, 0, h / 2)))
    for side in (1, -1):
        arm = (r + reach / 2, 0, h / 2 + side * half_span)
        solids.append(Solid(shape="box", size=(reach / 2, HANDLE_RADIUS, HANDLE_RADIUS), pos=arm))
    eye = r + (reach - HANDLE_RADIUS) / 2
    cup = [(0, 0), (r - 0.004, 0), (r, 0.005), (r, h - 0.002), (r - WALL / 2, h), (r - WALL, h - 0.002)]
    cup += [(r - WALL, FLOOR), (0, FLOOR)]
    return Piece(
        solids=solids,
        looks=[(join([lathe(cup), loop((r - 0.002, 0, h / 2), reach, half_span, HANDLE_RADIUS)]), color)],
        affordances=vessel.replace(
            high=(r + reach + HANDLE_RADIUS, r, h),
            grasps=tuple(grasp for grasp in vessel.grasps if grasp.across[0] < 0.6),
            eye=Rod(start=(eye, -HANDLE_RADIUS, h / 2), end=(eye, HANDLE_RADIUS, h / 2)),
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
    materials=("ceramic", "metal", "plastic", "glass"),
)
