"""A tall, thin box of cereal, with a title and a picture on each broad face."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import CREAM
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import hull, join, span
from simgen.physics.solids import Rgba, Vector

FLAKES: Rgba = (0.78, 0.52, 0.2, 1.0)


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    faces = (-y - PROUD, y + PROUD)
    title = span((-0.8 * x, 0.8 * x), faces, (0.72 * h, 0.88 * h))
    bowl = hull(
        (side * a * x, b, z * h) for a, z in ((0.7, 0.36), (0.6, 0.2), (0.3, 0.12)) for side in (1, -1) for b in faces
    )
    flakes = hull((side * a * x, b, z * h) for a, z in ((0.62, 0.36), (0.25, 0.48)) for side in (1, -1) for b in faces)
    return cuboid(size, [(span((-x, x), (-y, y), (0, h)), color), (join([title, bowl]), CREAM), (flakes, FLAKES)])


FAMILY = Family(
    build=build,
    size=(0.115, 0.044, 0.165),
    mass=0.2,
    smallest=(0.07, 0.03, 0.1),
    largest=(0.22, 0.08, 0.32),
    colors=("yellow", "red", "blue", "orange", "green"),
    materials=("cardboard",),
    settings=("kitchen",),
)
