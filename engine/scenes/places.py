"""The named places on the table: thirds of the robot's work area, the outer ones running on to the table's edge."""

from itertools import product

from simgen.assets.affordances import Affordances, Area
from simgen.physics.solids import Span
from simgen.scenes.floor_plan import TABLE_X, TABLE_Y
from simgen.scenes.room import TABLE

# In units of the robot's longest reach.
_FRONT, _BACK, _SIDE = 0.56, 0.77, 0.18
_WORK_X, _WORK_Y = (0.4, 0.93), (-0.55, 0.55)
_ROWS, _COLUMNS = ("front", "back"), ("left", "right")

PLACES = tuple(f"{TABLE}.{name}" for name in ("center", *_ROWS, *_COLUMNS, *map("_".join, product(_ROWS, _COLUMNS))))


def is_table(name: str) -> bool:
    """Whether it is the table, or a place on it."""
    return name.partition(".")[0] == TABLE


def place_bounds(name: str, reach: float) -> tuple[Span, Span]:
    front, back, side = _FRONT * reach, _BACK * reach, _SIDE * reach
    if name.endswith(".center"):
        return (front, back), (-side, side)
    x = (TABLE_X[0], front) if "front" in name else (back, TABLE_X[1]) if "back" in name else TABLE_X
    y = (side, TABLE_Y[1]) if "left" in name else (TABLE_Y[0], -side) if "right" in name else TABLE_Y
    return x, y


def workable_part(name: str, reach: float, margin: float = 0.025) -> tuple[Span, Span]:
    """The part of a place that is near the arm, and `margin` inside its edges."""
    x, y = (
        (round(max(low + margin, least * reach), 3), round(min(high - margin, most * reach), 3))
        for (low, high), (least, most) in zip(place_bounds(name, reach), (_WORK_X, _WORK_Y), strict=True)
    )
    return x, y


def place_shape(name: str, reach: float) -> Affordances:
    (x0, x1), (y0, y1) = place_bounds(name, reach)
    area = Area(center=((x0 + x1) / 2, (y0 + y1) / 2, 0), half=((x1 - x0) / 2, (y1 - y0) / 2))
    return Affordances(low=(x0, y0, 0), high=(x1, y1, 0), area=area)
