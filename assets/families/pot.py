"""A cooking pot with a lug at each end of x. The lugs sit below the rim, clear of a lid."""

from simgen.assets.boxes import centered_slab
from simgen.assets.colors import CHARCOAL
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import round_vessel, shell
from simgen.assets.meshes import blocks
from simgen.physics.solids import Rgba, Vector

WALL, FLOOR = 0.005, 0.005
LUG, LUG_THICKNESS = 0.016, 0.007


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    solids, vessel = round_vessel(r, r, h, WALL, FLOOR)
    level = (0.72 * h, 0.72 * h + LUG_THICKNESS)
    lugs = [centered_slab(ends, 0.3 * r, level) for ends in ((-r - LUG, -r + WALL), (r - WALL, r + LUG))]
    grasps = tuple(grasp for grasp in vessel.grasps if abs(grasp.across[0]) < 0.6)
    return Piece(
        solids=solids + lugs,
        looks=[(shell(r, r, h, WALL, FLOOR), color), (blocks(lugs), CHARCOAL)],
        affordances=vessel.replace(low=(-r - LUG, -r, 0), high=(r + LUG, r, h), grasps=grasps),
    )


FAMILY = Family(
    build=build,
    size=(0.15, 0.15, 0.08),
    mass=0.35,
    smallest=(0.11, 0.11, 0.055),
    largest=(0.24, 0.24, 0.15),
    colors=("silver", "red", "blue", "black"),
    round=True,
    materials=("metal", "ceramic"),
    settings=("kitchen",),
    lid="lid",
)
