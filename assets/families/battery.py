"""A D cell that stands on its flat end."""

from simgen.assets.colors import STEEL
from simgen.assets.cylinders import cylindrical
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import drum
from simgen.physics.solids import Rgba, Vector

TERMINAL = 0.002
COPPER: Rgba = (0.78, 0.48, 0.22, 1.0)


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    shoulder = h - TERMINAL
    looks = [
        (drum(r, (0, 0.66 * h), 12), color),
        (drum(r, (0.66 * h, shoulder), 12), COPPER),
        (drum(0.3 * r, (shoulder, h), 8), STEEL),
    ]
    return cylindrical(size, looks)


FAMILY = Family(
    build=build,
    size=(0.033, 0.033, 0.061),
    mass=0.12,
    smallest=(0.018, 0.018, 0.04),
    largest=(0.06, 0.06, 0.11),
    colors=("black", "blue", "green", "red"),
    round=True,
    materials=("metal",),
    settings=("office", "workshop"),
)
