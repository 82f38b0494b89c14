"""An office in daylight: desks, filing drawers, a whiteboard, shelves and a window."""

from collections.abc import Iterator

from simgen.assets.colors import CHARCOAL, COLORS, STEEL
from simgen.scenes.finishes import Finish
from simgen.scenes.interiors import fittings
from simgen.scenes.interiors.interior import BACK, SIDES, WALL_DISTANCE, Fitting, Interior

TOP = -0.01
SHELF, SHELF_TOPS = (0.62, 1.58), (0.5, 0.84)
_WALNUT, _FILING = (0.55, 0.38, 0.25, 1.0), (0.8, 0.82, 0.85, 1.0)
_NOTES = ((-0.3, 0.82, "yellow"), (-0.17, 0.78, "pink"), (0.26, 0.6, "yellow"))
_BARS = (0.08, 0.14, 0.11, 0.22)  # of a chart on the whiteboard


def _fittings() -> Iterator[Fitting]:
    yield from fittings.worktops(TOP, _WALNUT)
    yield from fittings.legs(TOP, CHARCOAL)
    yield from fittings.base_units(BACK, (-0.45, 0.45), TOP, _FILING, drawers=3)
    for wall in SIDES:
        yield from fittings.base_units(wall, (-0.3, 0.2), TOP, _FILING, drawers=3)
        yield from fittings.window(wall, (-1.2, 0.1), (0.42, 1.3))
    for top in SHELF_TOPS:
        yield from fittings.shelf(BACK, SHELF, top, fittings.WHITE)
    yield from fittings.picture(BACK, (-0.5, 0.45), (0.45, 1.1), STEEL, fittings.WHITE)
    for y, z, color in _NOTES:
        yield Fitting(BACK.box((y, y + 0.08), (0, 0.028), (z, z + 0.08)), COLORS[color])
    for (left, right), height in zip(fittings.divided((-0.15, 0.17), 0.08, 0.015), _BARS, strict=True):
        yield Fitting(BACK.box((left, right), (0, 0.028), (0.53, 0.53 + height)), COLORS["blue"])


INTERIOR = Interior(
    table=Finish("grain", (0.84, 0.77, 0.66, 1.0)),
    walls=Finish("plain", (0.56, 0.68, 0.8, 1.0)),
    floor=Finish("checks", (0.36, 0.4, 0.48, 1.0)),
    light=(0.98, 1.03, 1.12),
    fittings=tuple(_fittings()),
    ledges=(
        *fittings.worktop_ledges(TOP, 0.45, back=(fittings.IN_VIEW, WALL_DISTANCE - 0.02)),
        *(fittings.shelf_ledge(BACK, SHELF, top) for top in SHELF_TOPS),
    ),
)
