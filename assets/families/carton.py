"""A gabled carton of milk or juice. Its ridge runs along y, so from above it is pinched that way."""

from simgen.assets.boxes import box_grasps, boxed, centered_slab
from simgen.assets.colors import CREAM
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import hull, join, span
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    eaves = h - 1.1 * x
    box = centered_slab((-x, x), y, (0, h))
    gable = hull((a, b, z) for a, z in ((-x, eaves), (x, eaves), (0, h - 0.006)) for b in (-y, y))
    ridge = span((-0.001, 0.001), (-y, y), (h - 0.008, h))
    looks = [
        (join([span((-x, x), (-y, y), (0, 0.5 * eaves)), gable, ridge]), color),
        (span((-x, x), (-y, y), (0.5 * eaves, eaves)), CREAM),
    ]
    return boxed(
        size, [box], looks, [grasp for grasp in box_grasps(box) if not (grasp.approach[2] < 0 and grasp.across[0])]
    )


FAMILY = Family(
    build=build,
    size=(0.054, 0.054, 0.135),
    mass=0.3,
    smallest=(0.04, 0.04, 0.08),
    largest=(0.095, 0.095, 0.24),
    colors=("blue", "orange", "red", "green", "white"),
    materials=("cardboard", "paper"),
    settings=("kitchen",),
)
