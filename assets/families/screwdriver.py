"""A screwdriver with its tip at +x. The flats of its handle keep it from rolling."""

from simgen.assets.boxes import centered_slab, handled
from simgen.assets.colors import CHARCOAL, STEEL
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import block, span, tube
from simgen.physics.solids import Rgba, Vector

SHAFT = 0.003  # m of radius


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    neck = 0.1 * x
    handle = centered_slab((-x, neck), y, (0, h))
    shaft = tube([(a * x, 0, h / 2) for a in (0.1, 0.85, 0.92, 1)], [SHAFT, SHAFT, 1.3 * SHAFT, 0.4 * SHAFT], 6)
    collar = span((-0.15 * x, -0.03 * x), (-y - PROUD, y + PROUD), (0, h + PROUD), 0.25 * min(2 * y, h))
    looks = [(block(handle.size, handle.pos, 0.25 * min(2 * y, h)), color), (shaft, STEEL), (collar, CHARCOAL)]
    return handled(size, handle, [centered_slab((neck, x), SHAFT, (h / 2 - SHAFT, h / 2 + SHAFT))], looks)


FAMILY = Family(
    build=build,
    size=(0.16, 0.024, 0.024),
    mass=0.06,
    smallest=(0.1, 0.016, 0.016),
    largest=(0.28, 0.036, 0.036),
    colors=("yellow", "red", "blue", "orange", "green"),
    materials=("plastic", "rubber", "wood"),
    settings=("workshop",),
)
