"""A compact keyboard, with its space bar towards +x."""

from simgen.assets.boxes import boxed, centered_slab
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, join, span
from simgen.physics.solids import Rgba, Vector

ROWS, COLUMNS = 3, 10
KEYS: Rgba = (0.42, 0.43, 0.46, 1.0)


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    dx, dy = 0.9 * x / (ROWS + 1), 0.95 * y / COLUMNS
    centers = [
        ((2 * row - ROWS) * dx, (2 * column + 1 - COLUMNS) * dy) for row in range(ROWS) for column in range(COLUMNS)
    ]
    keys = [block((0.78 * dx, 0.8 * dy, 0.15 * h), (a, b, 0.85 * h)) for a, b in centers]
    keys.append(block((0.78 * dx, 0.5 * y, 0.15 * h), (ROWS * dx, 0, 0.85 * h)))
    looks = [(span((-x, x), (-y, y), (0, 0.75 * h), 0.002), color), (join(keys), KEYS)]
    return boxed(size, [centered_slab((-x, x), y, (0, h))], looks, [], flat_top=True)


FAMILY = Family(
    build=build,
    size=(0.115, 0.3, 0.02),
    mass=0.5,
    smallest=(0.09, 0.22, 0.012),
    largest=(0.17, 0.46, 0.035),
    colors=("black", "white", "silver"),
    materials=("plastic", "metal"),
    settings=("office",),
    fixed=True,
)
