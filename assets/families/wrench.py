"""An open-ended wrench with a thick shank and its jaws at +x."""

from simgen.assets.boxes import centered_slab, handled
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, hull, join, prism
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    neck, throat, level = x - 2 * y, x - 0.9 * y, (0.1 * h, 0.9 * h)
    handle = centered_slab((-x, neck), 0.42 * y, (0, h))
    cheek = prism([(neck - 0.003, 0.4 * y), (neck + 0.6 * y, y), (throat, y)], level)
    jaws = [
        hull((a, side * b * y, z) for a, b in ((throat, 1), (throat, 0.4), (x, 0.45), (x, 0.65)) for z in level)
        for side in (1, -1)
    ]
    return handled(
        size,
        handle,
        [centered_slab((neck, x), y, level)],
        [(join([block(handle.size, handle.pos, 0.003), cheek, *jaws]), color)],
    )


FAMILY = Family(
    build=build,
    size=(0.16, 0.042, 0.014),
    mass=0.14,
    smallest=(0.1, 0.028, 0.012),
    largest=(0.3, 0.075, 0.024),
    colors=("silver", "black", "red", "blue"),
    materials=("metal",),
    settings=("workshop",),
)
