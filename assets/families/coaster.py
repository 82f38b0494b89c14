"""A thick, flat coaster. It is too wide to pinch, so it is lifted by the tab at +x."""

from simgen.assets.boxes import with_tab
from simgen.assets.colors import shade
from simgen.assets.cylinders import cylindrical
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import PROUD
from simgen.assets.meshes import drum
from simgen.physics.solids import Rgba, Vector

TAB, TAB_WIDTH = 0.028, 0.022


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    looks = [(drum(r, (0, h)), color), (drum(0.8 * r, (h / 2, h + PROUD)), shade(color, 1.3))]
    return with_tab(cylindrical(size, looks, flat_top=True), TAB, TAB_WIDTH, color)


FAMILY = Family(
    build=build,
    size=(0.1, 0.1, 0.014),
    mass=0.04,
    smallest=(0.075, 0.075, 0.012),
    largest=(0.16, 0.16, 0.022),
    colors=("brown", "beige", "black", "red"),
    round=True,
    materials=("wood", "rubber", "stone", "ceramic"),
    settings=("kitchen", "office"),
)
