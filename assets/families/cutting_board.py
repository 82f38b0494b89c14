"""A chopping board. It is too wide to pinch, so it is carried by the tab at +x."""

from simgen.assets.affordances import Grasp
from simgen.assets.boxes import boxed, slab
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import DOWN
from simgen.assets.meshes import blocks, join, prism
from simgen.physics.solids import Rgba, Vector

TAB, TAB_WIDTH = 0.045, 0.036
CORNER = 0.008


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    board, tab = slab((-x, x), y, (0, h)), slab((x, x + TAB), TAB_WIDTH / 2, (0.001, h))
    pinch = Grasp(point=(x + 0.45 * TAB, 0, h), approach=DOWN, across=(0, 1, 0), width=TAB_WIDTH, depth=h)
    corners = [(side * a, b) for a, b in ((x, y - CORNER), (x - CORNER, y)) for side in (1, -1)]
    piece = boxed(size, [board, tab], [(join([prism(corners, (0, h)), blocks([tab])]), color)], [pinch], flat_top=True)
    return Piece(solids=piece.solids, looks=piece.looks, affordances=piece.affordances.replace(high=(x + TAB, y, h)))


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
