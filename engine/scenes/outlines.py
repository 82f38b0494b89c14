"""Objects seen from above, as rectangles and discs."""

from math import cos, hypot, sin
from typing import NamedTuple

from simgen.assets.affordances import Affordances, Area


class Outline(NamedTuple):
    """A rectangle, turned by an angle with this cosine and sine, and then grown by `radius` on all sides."""

    x: float
    y: float
    half_x: float = 0.0
    half_y: float = 0.0
    radius: float = 0.0
    cosine: float = 1.0
    sine: float = 0.0

    def extent(self, x: float, y: float) -> float:
        """How far it reaches from its middle along a unit direction."""
        along, across = x * self.cosine + y * self.sine, y * self.cosine - x * self.sine
        return self.half_x * abs(along) + self.half_y * abs(across) + self.radius

    def gap(self, other: "Outline") -> float:
        """The distance between the two, or a little less. Negative if they overlap."""
        x, y = other.x - self.x, other.y - self.y
        distance = hypot(x, y)
        axes = [(x / distance, y / distance)] if distance else [(1.0, 0.0)]
        for each in (self, other):
            if each.half_x:
                axes += [(each.cosine, each.sine), (-each.sine, each.cosine)]
        return max(abs(x * u + y * v) - self.extent(u, v) - other.extent(u, v) for u, v in axes)


def outline_of(shape: Affordances, scale: float, x: float, y: float, yaw: float) -> Outline:
    """The outline of a piece whose origin is at (x, y). A mug's takes in its handle."""
    c, s = cos(yaw), sin(yaw)
    (dx, dy, _), (length, width, _) = shape.center, shape.size
    radius = min(length, width) / 2 if shape.round else 0.0
    return Outline(
        x + scale * (c * dx - s * dy),
        y + scale * (s * dx + c * dy),
        scale * (length / 2 - radius),
        scale * (width / 2 - radius),
        scale * radius,
        c,
        s,
    )


def slack(area: Area, scale: float, guest: Outline) -> tuple[float, float]:
    """How far the guest's middle may be from the area's, along x and y, with all of it still within.

    The guest is given in the area's frame. A negative figure means that it does not fit.
    """
    if area.round:
        room = area.half[0] * scale - hypot(guest.half_x, guest.half_y) - guest.radius
        return (room / 2**0.5,) * 2 if room > 0 else (room, room)
    return (area.half[0] * scale - guest.extent(1, 0), area.half[1] * scale - guest.extent(0, 1))
