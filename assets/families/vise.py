"""A bench vise, shut, with its screw towards +x."""

from simgen.assets.boxes import boxed, centered_slab
from simgen.assets.colors import STEEL
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import blocks, hull, join, span, tube
from simgen.physics.solids import Rgba, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    base, body = (
        centered_slab((-x, 0.3 * x), y, (0, 0.15 * h)),
        centered_slab((-0.9 * x, 0.6 * x), 0.5 * y, (0.15 * h, 0.6 * h)),
    )
    jaws = centered_slab((-0.25 * x, 0.6 * x), y, (0.6 * h, h))
    cheeks = [
        hull(
            (a * x, side * b * y, z * h)
            for a, b, z in (
                (face, 0.5, 0.6),
                (back, 0.5, 0.6),
                (face, 1, 0.85),
                (face, 1, 1),
                ((face + back) / 2, 1, 1),
            )
            for side in (1, -1)
        )
        for face, back in ((0.1, -0.4), (0.25, 0.6))
    ]
    screw = tube([(0.6 * x, 0, 0.42 * h), (x, 0, 0.42 * h)], 0.08 * h)
    lever = tube([(0.92 * x, side * y, 0.42 * h) for side in (1, -1)], 0.035 * h, 6)
    plates = span((0.1 * x, 0.25 * x), (-y, y), (0.85 * h, h))
    return boxed(
        size,
        [base, body, jaws],
        [(join([blocks([base, body]), *cheeks]), color), (join([screw, lever, plates]), STEEL)],
        [],
    )


FAMILY = Family(
    build=build,
    size=(0.22, 0.1, 0.12),
    mass=6.0,
    smallest=(0.14, 0.07, 0.08),
    largest=(0.36, 0.18, 0.2),
    colors=("blue", "red", "green", "gray"),
    materials=("metal",),
    settings=("workshop",),
    fixed=True,
)
