"""A marker pen that lies along x. It collides as a square bar, as its clip would stop it from rolling."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import CHARCOAL, CREAM
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import join, span, tube
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    r = min(y, h / 2)
    barrel = tube([(a * x, 0, r) for a in (-1, 0.7, 0.88)], [0.9 * r, 0.9 * r, 0.45 * r])
    cap = tube([(a * x, 0, r) for a in (-1, -0.45)], r)
    clip = span((-0.95 * x, -0.5 * x), (-y, y), (h - 0.003, h))
    nib = tube([(a * x, 0, r) for a in (0.88, 1)], [0.4 * r, 0.1 * r], 6)
    label = tube([(a * x, 0, r) for a in (-0.1, 0.35)], 0.9 * r + PROUD)
    return cuboid(size, [(join([barrel, cap, clip]), color), (label, CREAM), (nib, CHARCOAL)], flat_top=False)


FAMILY = Family(
    build=build,
    size=(0.125, 0.016, 0.016),
    mass=0.015,
    smallest=(0.09, 0.012, 0.012),
    largest=(0.19, 0.026, 0.026),
    colors=("blue", "black", "red", "green"),
    materials=("plastic", "metal", "wood"),
    settings=("office", "workshop"),
)
