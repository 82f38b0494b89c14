"""A fitted kitchen in warm light: tiles, wall cupboards, a shelf, and a sink under a window."""

from collections.abc import Iterator

from simgen.assets.colors import STEEL, shade
from simgen.scenes.finishes import Finish
from simgen.scenes.interiors import fittings
from simgen.scenes.interiors.interior import BACK, BACK_RUN, RUNS, SIDES, WALL_DISTANCE, Fitting, Interior, Panel

TOP, CUPBOARDS = 0.13, (0.62, 1.25)
SINK, SHELF, SHELF_TOP = (-0.02, 0.46), (-1.25, -0.1), 0.66
_SAGE, _OAK, _SLATE = (0.42, 0.58, 0.54, 1.0), (0.72, 0.53, 0.33, 1.0), (0.86, 0.84, 0.8, 1.0)


def _fittings() -> Iterator[Fitting]:
    yield from fittings.worktops(TOP, _SLATE)
    for wall, run in RUNS:
        yield from fittings.base_units(wall, run, TOP, _SAGE, drawers=1 if wall == BACK else 3)
    for along in ((0.62, WALL_DISTANCE), (-WALL_DISTANCE, -0.62)):
        yield from fittings.units(BACK, along, 0.3, CUPBOARDS, _SAGE)
    for wall in SIDES:
        yield from fittings.shelf(wall, SHELF, SHELF_TOP, _OAK)
    yield from fittings.window(BACK, (-0.5, 0.5), (0.45, 1.25))
    middle = sum(SINK) / 2
    yield Fitting(BACK.box(SINK, (0.1, 0.52), (TOP, TOP + 0.004)), STEEL)
    yield Fitting(BACK.box((SINK[0] + 0.03, SINK[1] - 0.03), (0.16, 0.49), (TOP, TOP + 0.006)), shade(STEEL, 0.55))
    for out, z in (((0.11, 0.14), (TOP, TOP + 0.26)), ((0.14, 0.3), (TOP + 0.23, TOP + 0.26))):
        yield Fitting(BACK.box((middle - 0.015, middle + 0.015), out, z), shade(STEEL, 0.55))


_TILES = Finish("bricks", (0.72, 0.85, 0.92, 1.0))

INTERIOR = Interior(
    table=Finish("grain", (0.8, 0.63, 0.44, 1.0)),
    walls=Finish("plain", (0.93, 0.85, 0.7, 1.0)),
    floor=Finish("tiles", (0.72, 0.5, 0.38, 1.0)),
    light=(1.12, 1.0, 0.85),
    fittings=tuple(_fittings()),
    panels=(
        Panel(BACK, BACK_RUN, (TOP, CUPBOARDS[0]), _TILES),
        *(Panel(wall, (-WALL_DISTANCE, 0.9), (TOP, CUPBOARDS[0]), _TILES) for wall in SIDES),
    ),
    ledges=(
        *fittings.worktop_ledges(TOP, CUPBOARDS[0] - TOP, back=(SINK[1] + 0.03, WALL_DISTANCE - 0.02)),
        *(fittings.shelf_ledge(wall, SHELF, SHELF_TOP) for wall in SIDES),
    ),
)
