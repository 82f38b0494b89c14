"""A full tin can, typically of 200 ml."""

from simgen.assets.colors import STEEL
from simgen.assets.cylinders import cylindrical
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import lathe
from simgen.physics.solids import Rgba, Vector

SEAM = 0.005  # m of bare metal at each end


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    metal = [(0, 0), (r - 0.002, 0), (r - 0.0005, SEAM), (r - 0.0005, h - SEAM), (r - 0.001, h), (r - 0.004, h)]
    metal += [(r - 0.005, h - 0.002), (0, h - 0.002)]
    label = [(0, SEAM), (r, SEAM), (r, h - SEAM), (0, h - SEAM)]
    return cylindrical(size, [(lathe(metal), STEEL), (lathe(label), color)], flat_top=True)


FAMILY = Family(
    build=build,
    size=(0.056, 0.056, 0.084),
    mass=0.22,
    smallest=(0.04, 0.04, 0.04),
    largest=(0.1, 0.1, 0.17),
    colors=("red", "green", "blue", "orange", "yellow"),
    round=True,
    materials=("metal",),
    settings=("kitchen", "workshop"),
)
