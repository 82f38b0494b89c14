"""A four-tined fork with a thick handle."""

from simgen.assets.boxes import centered_slab, handled
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, join, prism, span
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    neck, root, level = 0.3 * x, 0.6 * x, (0.3 * h, 0.5 * h)
    handle = centered_slab((-x, neck), 0.5 * y, (0, h))
    tines = [span((root, x), ((at - 0.15) * y, (at + 0.15) * y), level) for at in (-0.85, -0.28, 0.28, 0.85)]
    head = prism([(neck - 0.004, 0.3 * y), (0.48 * x, y), (root, y)], level)
    return handled(
        size,
        handle,
        [centered_slab((neck, x), y, (0.15 * h, 0.5 * h))],
        [(join([block(handle.size, handle.pos, 0.003), head, *tines]), color)],
    )


FAMILY = Family(
    build=build,
    size=(0.155, 0.028, 0.014),
    mass=0.035,
    smallest=(0.1, 0.022, 0.012),
    largest=(0.28, 0.05, 0.024),
    colors=("silver", "blue", "red", "white"),
    materials=("metal", "wood", "plastic"),
    settings=("kitchen",),
)
