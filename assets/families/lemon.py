"""A lemon, or in green a lime. It lies along x on a flat side."""

from simgen.assets.boxes import box_grasps, boxed, centered_slab
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import tube
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    girth = [(-1, 0.06), (-0.84, 0.3), (-0.62, 0.72), (-0.25, 1), (0.25, 1), (0.62, 0.72), (0.84, 0.3), (1, 0.06)]
    skin = tube([(a * x, 0, 0) for a, _ in girth], [radius for _, radius in girth], 12)
    skin.vertices = skin.vertices * (1, y, h / 2) + (0, 0, h / 2)
    middle, tips = (
        centered_slab((-0.5 * x, 0.5 * x), y, (0, h)),
        centered_slab((-0.92 * x, 0.92 * x), 0.5 * y, (0.25 * h, 0.75 * h)),
    )
    return boxed(size, [middle, tips], [(skin, color)], [grasp for grasp in box_grasps(middle) if not grasp.across[0]])


FAMILY = Family(
    build=build,
    size=(0.074, 0.048, 0.046),
    mass=0.08,
    smallest=(0.05, 0.035, 0.033),
    largest=(0.1, 0.068, 0.066),
    colors=("yellow",),
    materials=("organic",),
    settings=("kitchen",),
)
