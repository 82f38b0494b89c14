"""A slotted turner."""

from simgen.assets.boxes import centered_slab, handled
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, join, prism, span
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    neck, level = 0.3 * x, (0.15 * h, 0.35 * h)
    handle = centered_slab((-x, neck), 0.32 * y, (0, h))
    slats = [span((0.5 * x, 0.9 * x), ((at - 0.19) * y, (at + 0.19) * y), level) for at in (-0.81, -0.27, 0.27, 0.81)]
    ends = [prism([(neck - 0.005, 0.3 * y), (0.42 * x, y), (0.5 * x, y)], level), span((0.9 * x, x), (-y, y), level)]
    return handled(
        size,
        handle,
        [centered_slab((neck, x), y, level)],
        [(join([block(handle.size, handle.pos, 0.003), *slats, *ends]), color)],
    )


FAMILY = Family(
    build=build,
    size=(0.2, 0.058, 0.015),
    mass=0.05,
    smallest=(0.14, 0.04, 0.012),
    largest=(0.34, 0.1, 0.026),
    colors=("black", "red", "blue", "green"),
    materials=("plastic", "wood", "metal", "rubber"),
    settings=("kitchen",),
)
