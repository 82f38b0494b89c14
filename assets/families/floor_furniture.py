"""Furniture that stands on the floor, for a robot with wheels to drive between. Each faces along +x."""

from itertools import product

from simgen.assets.affordances import Affordances, Area
from simgen.assets.boxes import slab
from simgen.assets.colors import STEEL, shade
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import blocks, join, span
from simgen.physics.solids import Rgba, Solid, Vector

TOP, LEG = 0.03, 0.045  # m thick
MARGIN = 0.04  # m of a top's edge, on which nothing is put
WOODS = ("brown", "beige", "white", "gray")


def _board(size: Vector, top: float, thickness: float = TOP, inset: float = 0.0) -> Solid:
    x, y = size[0] / 2 - inset, size[1] / 2 - inset
    return slab((-x, x), (-y, y), (top - thickness, top))


def _legs(size: Vector, low: float, high: float, width: float = LEG) -> list[Solid]:
    ends = [((-side / 2, width - side / 2), (side / 2 - width, side / 2)) for side in size[:2]]
    return [slab(x, y, (low, high)) for x, y in product(*ends)]


def _bounds(size: Vector, surface: bool = True) -> Affordances:
    x, y, z = size[0] / 2, size[1] / 2, size[2]
    area = Area(center=(0, 0, z), half=(x - MARGIN, y - MARGIN)) if surface else None
    return Affordances(low=(-x, -y, 0), high=(x, y, z), area=area)


def side_table(size: Vector, color: Rgba) -> Piece:
    top, legs = _board(size, size[2]), _legs(size, 0, size[2] - TOP)
    looks = [(blocks([top]), color), (blocks(legs), shade(color, 0.75))]
    return Piece(solids=[top, *legs], looks=looks, affordances=_bounds(size))


def sideboard(size: Vector, color: Rgba) -> Piece:
    top, body = _board(size, size[2]), _board(size, size[2] - TOP, size[2] - TOP, inset=0.015)
    front, side = (size[0] / 2 - 0.015, size[0] / 2 - 0.005), size[1] / 2 - 0.04
    doors = join(span(front, y, (0.08, size[2] - 0.07)) for y in ((-side, -0.006), (0.006, side)))
    looks = [(blocks([top]), color), (blocks([body]), shade(color, 0.65)), (doors, shade(color, 0.85))]
    return Piece(solids=[top, body], looks=looks, affordances=_bounds(size))


def cart(size: Vector, color: Rgba) -> Piece:
    shelves, posts = [_board(size, size[2]), _board(size, 0.22)], _legs(size, 0, size[2] - TOP, 0.025)
    looks = [(blocks(shelves), color), (blocks(posts), STEEL)]
    return Piece(solids=[*shelves, *posts], looks=looks, affordances=_bounds(size))


def chair(size: Vector, color: Rgba) -> Piece:
    seat, rear = 0.55 * size[2], -size[0] / 2
    panels = [_board(size, seat), slab((rear, rear + TOP), (-size[1] / 2, size[1] / 2), (seat, size[2]))]
    legs = _legs(size, 0, seat - TOP, 0.035)
    looks = [(blocks(panels), color), (blocks(legs), shade(color, 0.7))]
    return Piece(solids=[*panels, *legs], looks=looks, affordances=_bounds(size, surface=False))


# No top is so low, even in its smallest episode, that what stands on it counts as fallen.
_SIZES = {
    "side_table": (side_table, (0.5, 0.7, 0.8), 12.0, WOODS),
    "sideboard": (sideboard, (0.45, 1.0, 0.82), 35.0, WOODS),
    "cart": (cart, (0.45, 0.65, 0.8), 10.0, ("gray", "blue", "red", "white")),
    "chair": (chair, (0.42, 0.42, 0.82), 5.0, ("brown", "black", "red", "green")),
}
FAMILIES = {
    name: Family(
        build=build,
        size=size,
        mass=mass,
        smallest=(0.35, 0.35, 0.78),
        largest=(0.9, 3.0, 0.95),
        colors=colors,
        fixed=True,
        on_floor=True,
        materials=("metal", "plastic") if name == "cart" else ("wood", "plastic"),
        settings=(),
    )
    for name, (build, size, mass, colors) in _SIZES.items()
}
