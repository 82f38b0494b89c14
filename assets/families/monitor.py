"""A computer screen on a stand, facing +x."""

from simgen.assets.boxes import boxed, centered_slab
from simgen.assets.colors import CREAM
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import blocks, join, span
from simgen.physics.solids import Rgba, Vector

FOOT, BEZEL = 0.012, 0.012
SCREEN: Rgba = (0.2, 0.42, 0.68, 1.0)


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    bottom = 0.26 * h
    foot, stem, panel = (
        centered_slab((-x, x), 0.4 * y, (0, FOOT)),
        centered_slab((-0.03, -0.01), 0.1 * y, (FOOT, 0.6 * h)),
        centered_slab((-0.01, 0.01), y, (bottom, h)),
    )
    screen = span((0, 0.01 + PROUD), (BEZEL - y, y - BEZEL), (bottom + BEZEL, h - BEZEL))
    windows = [
        span((0, 0.01 + 3 * PROUD), (left * y, right * y), (low * h, 0.88 * h))
        for left, right, low in ((-0.8, 0.1, 0.42), (0.22, 0.8, 0.6))
    ]
    return boxed(
        size, [foot, stem, panel], [(blocks([foot, stem, panel]), color), (screen, SCREEN), (join(windows), CREAM)], []
    )


FAMILY = Family(
    build=build,
    size=(0.14, 0.42, 0.34),
    mass=2.5,
    smallest=(0.1, 0.28, 0.24),
    largest=(0.22, 0.62, 0.48),
    colors=("black", "silver", "white"),
    materials=("plastic", "metal"),
    settings=("office",),
    fixed=True,
)
