"""A pillar candle."""

from simgen.assets.colors import CHARCOAL
from simgen.assets.cylinders import end_grasps, post, side_grasps, turned
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import drum, lathe
from simgen.physics.solids import Rgba, Vector

WICK = 0.008


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    top = h - WICK
    wax = lathe([(0, 0), (r, 0), (r, top - 0.002), (0.85 * r, top), (0.55 * r, top - 0.004), (0, top - 0.005)], 16)
    looks = [(wax, color), (drum(0.0015, (top - 0.005, h), 4), CHARCOAL)]
    return turned(size, [post(r, (0, top))], looks, [*end_grasps(r, top, top), *side_grasps(r, top / 2)])


FAMILY = Family(
    build=build,
    size=(0.048, 0.048, 0.085),
    mass=0.13,
    smallest=(0.028, 0.028, 0.04),
    largest=(0.1, 0.1, 0.2),
    colors=("white", "red", "beige", "purple"),
    round=True,
    materials=("organic",),
    settings=("kitchen", "office"),
)
