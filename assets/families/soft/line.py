"""A line of tape on the table, along y. Nothing touches it."""

from simgen.assets.boxes import boxed
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import span
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y = size[0] / 2, size[1] / 2
    return boxed(size, [], [(span((-x, x), (-y, y), (0, size[2])), color)], [])


FAMILY = Family(
    build=build,
    size=(0.03, 0.38, 0.001),
    mass=0.002,
    smallest=(0.015, 0.25, 0.001),
    largest=(0.05, 0.55, 0.001),
    colors=("black", "white", "yellow", "blue"),
    materials=("paper",),
    settings=(),
    fixed=True,
)
