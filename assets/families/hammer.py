"""A light claw hammer that lies on its side, with its head at +x."""

from simgen.assets.boxes import centered_slab, handled
from simgen.assets.colors import STEEL, shade
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, hull, join, tube
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    neck, middle = x - h, x - h / 2
    handle, head = centered_slab((-x, neck), 0.27 * y, (0, h)), centered_slab((neck, x), y, (0, h))
    face = tube([(middle, b * y, h / 2) for b in (0.2, 0.55, 0.65, 1)], [0.36 * h, 0.36 * h, h / 2, h / 2])
    claw = hull(
        (a, b * y, z)
        for a, b in ((neck, 0.35), (x, 0.35), (x, -0.4), (neck, -0.4), (neck - 0.3 * h, -1))
        for z in (0.05 * h, 0.95 * h)
    )
    return handled(
        size, handle, [head], [(block(handle.size, handle.pos, 0.004), color), (join([face, claw]), shade(STEEL, 0.7))]
    )


FAMILY = Family(
    build=build,
    size=(0.2, 0.076, 0.022),
    mass=0.2,
    smallest=(0.14, 0.055, 0.016),
    largest=(0.34, 0.13, 0.036),
    colors=("red", "brown", "blue", "yellow", "black"),
    materials=("wood", "rubber", "metal"),
    settings=("workshop",),
)
