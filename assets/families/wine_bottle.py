"""A half bottle of wine, with foil on its long neck."""

from simgen.assets.colors import CREAM, shade
from simgen.assets.cylinders import end_grasps, post, side_grasps, turned
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD, band
from simgen.assets.meshes import drum, lathe
from simgen.physics.solids import Rgba, Vector

NECK = 0.42  # of the body's radius
FOIL: Rgba = (0.45, 0.08, 0.14, 1.0)


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    neck, shoulder, throat = NECK * r, 0.6 * h, 0.72 * h
    body = lathe(
        [
            (0, 0),
            (r - 0.002, 0),
            (r, 0.004),
            (r, shoulder),
            (0.8 * r, 0.67 * h),
            (neck, throat),
            (neck - PROUD, 0.86 * h),
            (0, 0.86 * h),
        ]
    )
    solids = [post(r, (0, shoulder)), post(0.72 * r, (shoulder, 0.69 * h)), post(neck, (0.69 * h, h))]
    looks = [(body, shade(color, 0.6)), (band(r, (0.18 * h, 0.46 * h)), CREAM), (drum(neck, (0.86 * h, h), 12), FOIL)]
    return turned(size, solids, looks, [*end_grasps(neck, h, h - throat), *side_grasps(r, 0.4 * h)])


FAMILY = Family(
    build=build,
    size=(0.058, 0.058, 0.22),
    mass=0.45,
    smallest=(0.05, 0.05, 0.17),
    largest=(0.085, 0.085, 0.32),
    colors=("green", "brown", "black", "red"),
    round=True,
    materials=("glass",),
    settings=("kitchen",),
)
