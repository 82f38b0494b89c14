"""A succulent in a pot. It is low, so that fingers from above reach past it to the pot."""

from math import cos, pi, sin

from simgen.assets.colors import BARK, LEAF, shade
from simgen.assets.cylinders import cylindrical
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import drum, join, lathe, tube
from simgen.physics.solids import Rgba, Vector

WHORLS = ((0.98, 0.87, 7), (0.5, 1.0, 4))  # how far out and how high the leaves end, and how many there are


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    rim = 0.68 * h
    pot = lathe(
        [
            (0, 0),
            (0.8 * r, 0),
            (0.95 * r, 0.75 * rim),
            (r, 0.75 * rim),
            (r, rim),
            (0.86 * r, rim),
            (0.86 * r, 0.9 * rim),
        ],
        16,
    )
    leaves = [
        tube(
            [
                (out * reach * r * cos(turn), out * reach * r * sin(turn), 0.9 * rim + up * (tip * h - 0.9 * rim))
                for out, up in ((0.1, 0), (0.6, 0.5), (1, 1))
            ],
            [0.12 * r, 0.24 * r, 0.02 * r],
            4,
        )
        for reach, tip, count in WHORLS
        for turn in (reach + 2 * pi * leaf / count for leaf in range(count))
    ]
    return cylindrical(
        size, [(pot, shade(color, 0.85)), (drum(0.87 * r, (0.85 * rim, 0.92 * rim), 8), BARK), (join(leaves), LEAF)]
    )


FAMILY = Family(
    build=build,
    size=(0.062, 0.062, 0.085),
    mass=0.17,
    smallest=(0.045, 0.045, 0.06),
    largest=(0.16, 0.16, 0.24),
    colors=("orange", "white", "blue", "gray"),
    round=True,
    materials=("ceramic", "plastic", "stone"),
    settings=("kitchen", "office"),
)
