"""A pear that stands on its base."""

from simgen.assets.colors import BARK, shade
from simgen.assets.cylinders import end_grasps, post, side_grasps, turned
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import lathe, tube
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    skin = [(0, 0), (0.55, 0), (0.9, 0.12), (1, 0.3), (0.85, 0.5), (0.54, 0.68), (0.42, 0.84), (0.2, 0.92), (0, 0.92)]
    looks = [
        (lathe([(a * r, z * h) for a, z in skin], 16), shade(color, 1.15)),
        (tube([(0, 0, 0.9 * h), (0.1 * r, 0, h)], 0.0016, 4), BARK),
    ]
    solids = [post(0.55 * r, (0, 0.92 * h)), post(r, (0.1 * h, 0.6 * h))]
    return turned(size, solids, looks, [*end_grasps(r, 0.84 * h, 0.84 * h), *side_grasps(r, 0.35 * h)])


FAMILY = Family(
    build=build,
    size=(0.056, 0.056, 0.074),
    mass=0.12,
    smallest=(0.042, 0.042, 0.06),
    largest=(0.08, 0.08, 0.12),
    colors=("green", "yellow", "brown"),
    round=True,
    materials=("organic",),
    settings=("kitchen",),
)
