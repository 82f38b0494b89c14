"""How an object stands, and its bounds when it is not upright."""

from math import hypot, pi

from simgen.assets.affordances import Affordances
from simgen.physics.solids import IDENTITY, Quaternion, Vector
from simgen.physics.spatial import inverse, rotate, turn

# Turned about x, a handle along x stays level, and a book lies on its cover.
TURNS: dict[str, Quaternion] = {"upright": IDENTITY, "lying": turn((pi / 2, 0, 0)), "upside_down": turn((pi, 0, 0))}
LONG = 1.4  # times its other sides, past which a thing may be stood on end or laid down to make it fit


def lies_down(shape: Affordances) -> bool:
    """Whether it is tall and closed, so that laying it down gains height and spills nothing."""
    return shape.size[2] > LONG * max(shape.size[:2]) and not (shape.area and shape.area.height)


def lies_flat(shape: Affordances) -> bool:
    """Whether it is long, low and closed, so that it may be stood on end in a hole."""
    return max(shape.size[:2]) > LONG * shape.size[2] and not (shape.area and shape.area.height)


def on_end(shape: Affordances, side: int = 1) -> Quaternion:
    return turn((0, side * pi / 2, 0) if shape.size[0] >= shape.size[1] else (side * pi / 2, 0, 0))


def reach_along(shape: Affordances, quat: Quaternion, direction: Vector) -> float:
    """How far the shape reaches from its middle along a unit direction, once it is turned by `quat`."""
    x, y, z = (
        abs(share) * length / 2 for share, length in zip(rotate(inverse(quat), direction), shape.size, strict=True)
    )
    return (hypot(x, y) if shape.round else x + y) + z


def turned(shape: Affordances, quat: Quaternion) -> Affordances:
    """The bounds of the shape turned by `quat` about its origin. Its bottom need no longer be at 0."""
    if quat == IDENTITY:
        return shape
    center = rotate(quat, shape.center)
    half = [reach_along(shape, quat, axis) for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))]
    low, high = ((center[0] + s * half[0], center[1] + s * half[1], center[2] + s * half[2]) for s in (-1, 1))
    return Affordances(low=low, high=high, round=shape.round and abs(rotate(quat, (0.0, 0.0, 1.0))[2]) > 0.99)
