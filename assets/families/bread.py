"""A slice of a small loaf, lying flat. It is narrow enough to be pinched across."""

from simgen.assets.boxes import cuboid
from simgen.assets.colors import shade
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import prism
from simgen.physics.solids import Rgba, Vector

CRUMB = 0.88  # of the outline
CRUST: Rgba = (0.62, 0.38, 0.16, 1.0)


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    outline = [(-x, 0.9 * y), (0.45 * x, y), (0.8 * x, 0.85 * y), (x, 0.35 * y)]
    crumb = prism([(CRUMB * a, CRUMB * b) for a, b in outline], (-PROUD / 2, h + PROUD))
    return cuboid(size, [(crumb, shade(color, 1.12)), (prism(outline, (0, h)), CRUST)])


FAMILY = Family(
    build=build,
    size=(0.09, 0.062, 0.015),
    mass=0.03,
    smallest=(0.06, 0.045, 0.012),
    largest=(0.13, 0.12, 0.03),
    colors=("beige", "brown", "white"),
    materials=("organic",),
    settings=("kitchen",),
)
