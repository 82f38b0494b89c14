"""A kitchen knife that lies on its side."""

from simgen.assets.boxes import centered_slab, handled
from simgen.assets.colors import STEEL
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, hull
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    heel = -0.05 * x
    handle = centered_slab((-x, heel), 0.75 * y, (0, h))
    edge = [(heel, y), (heel, -y), (0.5 * x, -y), (0.82 * x, -0.3 * y), (x, y)]
    blade = hull((a, b, z) for a, b in edge for z in (0.42 * h, 0.55 * h))
    return handled(
        size,
        handle,
        [centered_slab((heel, x), y, (0.35 * h, 0.6 * h))],
        [(block(handle.size, handle.pos, 0.003), color), (blade, STEEL)],
    )


FAMILY = Family(
    build=build,
    size=(0.18, 0.024, 0.015),
    mass=0.06,
    smallest=(0.12, 0.018, 0.012),
    largest=(0.32, 0.05, 0.026),
    colors=("black", "brown", "red", "blue", "silver"),
    materials=("plastic", "metal", "wood"),
    settings=("kitchen",),
)
