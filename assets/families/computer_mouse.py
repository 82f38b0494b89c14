"""A wireless mouse, with its wheel towards +x."""

from simgen.assets.boxes import box_grasps, boxed, centered_slab
from simgen.assets.colors import STEEL
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import ellipsoid, lathe
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    dome = lathe([(0, 0), (0.94, 0), (1, 0.3), (0.85, 0.7), (0.5, 0.93), (0, 1)], 16)
    dome.vertices = dome.vertices * (x, y, h)
    wheel = ellipsoid((0.16 * x, 0.1 * y, 0.2 * h), (0.5 * x, 0, 0.82 * h), 4, 6)
    middle, ends = (
        centered_slab((-0.5 * x, 0.5 * x), y, (0, 0.92 * h)),
        centered_slab((-x, x), 0.55 * y, (0.002, 0.6 * h)),
    )
    return boxed(
        size,
        [middle, ends],
        [(dome, color), (wheel, STEEL)],
        [grasp for grasp in box_grasps(middle) if not (grasp.across[0] or grasp.approach[0])],
    )


FAMILY = Family(
    build=build,
    size=(0.098, 0.056, 0.032),
    mass=0.08,
    smallest=(0.07, 0.042, 0.022),
    largest=(0.13, 0.075, 0.045),
    colors=("black", "gray", "white", "blue"),
    materials=("plastic",),
    settings=("office",),
)
