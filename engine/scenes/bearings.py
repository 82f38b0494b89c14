"""Where one outline is with respect to others, as a layout judges it: plainly so, plainly not, or in between."""

from collections.abc import Mapping
from math import hypot

from simgen.scenes.naming import owner_of
from simgen.scenes.outlines import Outline
from simgen.scenes.places import PLACES, place_bounds
from simgen.scenes.relations import SIDES
from simgen.scenes.spec import Condition

NEAR, FAR = 0.075, 0.15  # m of gap under which two things are plainly side by side, and over which plainly not
LANE = 0.04  # m to either side of the line through a host
WELL_OUTSIDE = 0.05  # m from a place on the table, or from the line between two things


def plainly(condition: Condition, outlines: Mapping[str, Outline], reach: float) -> bool | None:
    """Whether a relation on the table holds, or None if a person might hesitate."""
    predicate, own = condition.predicate, outlines[condition.args[0]]
    if condition.args[1] in PLACES:
        (x0, x1), (y0, y1) = place_bounds(condition.args[1], reach)
        outside = max(x0 - own.x, own.x - x1, y0 - own.y, own.y - y1)
        return _either(outside < -0.01, outside > WELL_OUTSIDE)
    host, *other = (outlines[owner_of(name)] for name in condition.args[1:])
    x, y = own.x - host.x, own.y - host.y
    if predicate == "next_to":
        return _either(own.gap(host) < NEAR, own.gap(host) > FAR)
    if predicate == "between":
        u, v = other[0].x - host.x, other[0].y - host.y
        length = hypot(u, v)
        along, aside = (x * u + y * v) / length, abs(x * v - y * u) / length
        within = 0 < along < length
        return _either(
            within and aside < LANE, not within or aside > 2 * WELL_OUTSIDE + own.extent(-v / length, u / length)
        )
    u, v, _ = SIDES[predicate]
    along, aside = x * u + y * v, abs(x * v - y * u)
    gap = along - own.extent(u, v) - host.extent(u, v)
    return _either(
        0 < gap < 2 * NEAR - 0.01 and aside < max(LANE, host.extent(-v, u) - 0.01),
        along < 0 or aside > along + host.extent(-v, u) + WELL_OUTSIDE,
    )


def gap_between(first: Outline, second: Outline) -> tuple[float, float, float]:
    """The middle of the free stretch on the line from one to the other, and its length."""
    distance = hypot(second.x - first.x, second.y - first.y) or 1e-9
    u, v = (second.x - first.x) / distance, (second.y - first.y) / distance
    free = distance - first.extent(u, v) - second.extent(u, v)
    along = first.extent(u, v) + free / 2
    return first.x + along * u, first.y + along * v, free


def _either(surely: bool, surely_not: bool) -> bool | None:
    return True if surely else False if surely_not else None
