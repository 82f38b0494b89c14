"""A room as data: its surfaces, light and view, the boxes that are fitted to its walls, and where things may stand."""

from dataclasses import dataclass
from math import pi
from typing import NamedTuple

from simgen.physics.solids import Rgba, Span, Vector
from simgen.scenes.finishes import Finish

# A furnished room's walls are this far behind the robot and to each side. With `DEPTH`, no worktop is within 1 m of it.
WALL_DISTANCE = 1.62
DEPTH = 0.6

Box = tuple[Span, Span, Span]


class Wall(NamedTuple):
    """Places things by how far they are along a wall (y on the back one, x on the others), and out from it."""

    axis: int
    side: int

    def box(self, along: Span, out: Span, z: Span) -> Box:
        near, far = sorted(self.side * (WALL_DISTANCE - distance) for distance in out)
        return (along, (near, far), z) if self.axis else ((near, far), along, z)

    @property
    def facing(self) -> float:
        """The yaw of a thing that has its back to it."""
        return -self.side * pi / 2 if self.axis else 0.0


BACK, LEFT, RIGHT = Wall(0, -1), Wall(1, 1), Wall(1, -1)
SIDES = (LEFT, RIGHT)  # They are fitted alike, since the front camera may look towards either.
BACK_RUN: Span = (-WALL_DISTANCE, WALL_DISTANCE)
SIDE_RUN: Span = (DEPTH - WALL_DISTANCE, 0.9)
RUNS = ((BACK, BACK_RUN), (LEFT, SIDE_RUN), (RIGHT, SIDE_RUN))


class Fitting(NamedTuple):
    """A box that is seen. A worktop or a shelf is `solid` too."""

    box: Box
    color: Rgba
    solid: bool = False


class Panel(NamedTuple):
    """A patterned sheet on a wall, such as tiles."""

    wall: Wall
    along: Span
    z: Span
    finish: Finish


class Ledge(NamedTuple):
    """A strip on which things stand in one row, facing across it.

    Attributes:
        headroom: How tall they may be.
        spare: Whether it is used only once the others are full, because it is out of the usual view or in the way.
    """

    x: Span
    y: Span
    z: float
    facing: float
    headroom: float
    spare: bool = False


class View(NamedTuple):
    position: Vector
    target: Vector
    field_of_view: float  # degrees


# Lower and wider than at a bare table, to take in the walls.
ROOM_VIEW = View((2.0, -0.82, 1.14), (0.42, 0.13, 0.32), 42.0)


@dataclass(frozen=True, kw_only=True)
class Interior:
    """Attributes:
    light: The colour of the key light, as factors on white.
    x, y: Where its walls stand.
    """

    table: Finish
    walls: Finish
    floor: Finish
    light: Vector = (1.0, 1.0, 1.0)
    view: View = ROOM_VIEW
    x: Span = (-WALL_DISTANCE, 3.0)
    y: Span = (-WALL_DISTANCE, WALL_DISTANCE)
    fittings: tuple[Fitting, ...] = ()
    panels: tuple[Panel, ...] = ()
    ledges: tuple[Ledge, ...] = ()
