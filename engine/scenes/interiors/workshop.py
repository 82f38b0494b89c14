"""A workshop under strip lights: brick walls, benches, tool chests, shelves, and a pegboard with tools on it."""

from collections.abc import Iterator

from simgen.assets.colors import CHARCOAL, COLORS, STEEL
from simgen.scenes.finishes import Finish
from simgen.scenes.interiors import fittings
from simgen.scenes.interiors.interior import BACK, SIDES, WALL_DISTANCE, Fitting, Interior, Panel

TOP = 0.1
PEGBOARD, PEGS = (-1.45, 1.45), 0.86
SHELF, SHELF_TOP = (-1.4, -0.1), 0.62
_BEECH, _CHEST = (0.78, 0.6, 0.38, 1.0), (0.72, 0.16, 0.13, 1.0)
# How long each hanging tool is, how wide its head, and the colour of its grip.
_TOOLS = (
    (0.3, 0.13, "red"),
    (0.2, 0.015, "yellow"),
    (0.24, 0.015, "yellow"),
    (0.34, 0.06, "blue"),
    (0.27, 0.05, "black"),
)


def _fittings() -> Iterator[Fitting]:
    yield from fittings.worktops(TOP, _BEECH)
    yield from fittings.legs(TOP, CHARCOAL)
    yield from fittings.base_units(BACK, (-0.75, 0.75), TOP, _CHEST, drawers=4)
    for wall in SIDES:
        yield from fittings.base_units(wall, (-0.7, 0.3), TOP, (0.25, 0.36, 0.5, 1.0))
        yield from fittings.shelf(wall, SHELF, SHELF_TOP, _BEECH)
    for index, (left, right) in enumerate(fittings.divided(PEGBOARD, 0.19)):
        (length, head, grip), y = _TOOLS[index % len(_TOOLS)], (left + right) / 2
        yield Fitting(BACK.box((y - head / 2, y + head / 2), (0, 0.04), (PEGS - 0.04, PEGS)), CHARCOAL)
        yield Fitting(BACK.box((y - 0.008, y + 0.008), (0, 0.03), (PEGS - length, PEGS)), STEEL)
        yield Fitting(BACK.box((y - 0.017, y + 0.017), (0, 0.04), (PEGS - length, PEGS - 0.5 * length)), COLORS[grip])


INTERIOR = Interior(
    table=Finish("speckle", (0.56, 0.63, 0.6, 1.0)),
    walls=Finish("bricks", (0.74, 0.47, 0.37, 1.0)),
    floor=Finish("speckle", (0.52, 0.52, 0.5, 1.0)),
    light=(1.05, 1.1, 1.05),
    fittings=tuple(_fittings()),
    panels=(Panel(BACK, PEGBOARD, (TOP + 0.2, 1.05), Finish("holes", (0.85, 0.74, 0.55, 1.0))),),
    ledges=(
        *fittings.worktop_ledges(TOP, 0.42, back=(fittings.IN_VIEW, WALL_DISTANCE - 0.02)),
        *(fittings.shelf_ledge(wall, SHELF, SHELF_TOP) for wall in SIDES),
    ),
)
