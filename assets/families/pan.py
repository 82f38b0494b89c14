"""A light frying pan with its handle along +x. It is best carried by the rim, where the lever is shorter."""

from simgen.assets.affordances import Grasp
from simgen.assets.boxes import centered_slab
from simgen.assets.colors import BARK, shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD, round_vessel, shell
from simgen.assets.meshes import block, lathe
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.005
FOOT, HANDLE = 0.9, 1.1  # of the rim's radius
HANDLE_WIDTH, HANDLE_THICKNESS = 0.022, 0.012
NECK, HANDLE_RANK = 0.025, 1.0  # m from the rim at which the handle is held, and how much worse that is than the rim


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, dish = round_vessel(FOOT * r, r, h, WALL, FLOOR)
    handle = centered_slab((r - WALL, r + HANDLE * r), HANDLE_WIDTH / 2, (h - HANDLE_THICKNESS, h))
    coating = lathe([(r - WALL - PROUD, h), (FOOT * r - WALL - PROUD, FLOOR + PROUD), (0, FLOOR + PROUD)])
    looks = [
        (shell(FOOT * r, r, h, WALL, FLOOR), color),
        (coating, shade(color, 0.6)),
        (block(handle.size, handle.pos, 0.003), BARK),
    ]
    grasps = tuple(grasp for grasp in dish.grasps if grasp.across[0] < 0.9)
    by_handle = Grasp(
        point=(r + NECK, 0, h),
        approach=(0, 0, -1),
        across=(0, 1, 0),
        width=HANDLE_WIDTH,
        depth=1.6 * HANDLE_THICKNESS,
        rank=HANDLE_RANK,
    )
    return Piece(
        solids=[*solids, handle],
        looks=looks,
        affordances=dish.replace(high=(r + HANDLE * r, r, h), round=False, grasps=(*grasps, by_handle)),
    )


FAMILY = Family(
    build=build,
    size=(0.18, 0.18, 0.036),
    mass=0.3,
    smallest=(0.13, 0.13, 0.028),
    largest=(0.26, 0.26, 0.055),
    colors=("black", "red", "gray", "blue"),
    round=True,
    materials=("metal", "ceramic"),
    settings=("kitchen",),
)
