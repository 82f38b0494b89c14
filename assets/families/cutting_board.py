"""A chopping board. It is too wide to pinch, so it is carried by the tab at +x."""

from simgen.assets.boxes import cuboid, with_tab
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import prism
from simgen.physics.solids import Rgba, Vector

TAB, TAB_WIDTH = 0.045, 0.036
CORNER = 0.008


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    corners = [(side * a, b) for a, b in ((x, y - CORNER), (x - CORNER, y)) for side in (1, -1)]
    return with_tab(cuboid(size, [(prism(corners, (0, h)), color)]), TAB, TAB_WIDTH, color)


FAMILY = Family(
    build=build,
    size=(0.2, 0.14, 0.016),
    mass=0.13,
    smallest=(0.14, 0.1, 0.012),
    largest=(0.36, 0.26, 0.03),
    colors=("brown", "beige", "white", "green"),
    materials=("wood", "plastic", "stone"),
    settings=("kitchen",),
)
