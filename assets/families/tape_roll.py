"""A roll of tape that lies flat. It collides as a full disc, so nothing goes through it."""

from simgen.assets.colors import CREAM
from simgen.assets.cylinders import cylindrical
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import lathe
from simgen.physics.solids import Rgba, Vector

HOLE = 0.6  # of the radius


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    hole = HOLE * r
    tape = lathe([(hole + 0.002, 0), (r, 0), (r, h), (hole + 0.002, h)])
    core = lathe([(hole + 0.002, h), (hole, h), (hole, 0), (hole + 0.002, 0)])
    return cylindrical(size, [(tape, color), (core, CREAM)], flat_top=True)


FAMILY = Family(
    build=build,
    size=(0.062, 0.062, 0.026),
    mass=0.04,
    smallest=(0.04, 0.04, 0.014),
    largest=(0.12, 0.12, 0.06),
    colors=("gray", "blue", "yellow", "red", "beige"),
    round=True,
    materials=("plastic", "paper"),
    settings=("office", "workshop"),
)
