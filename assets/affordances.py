"""What an object offers a robot. Lengths are in the object's frame: z up, with the origin under its middle."""

from simgen.core.specs import Spec
from simgen.physics.solids import ORIGIN, Vector


class Grasp(Spec):
    """Something to pinch, described without a gripper.

    Attributes:
        point: Where the fingers first meet it: the middle of its near end.
        approach: The unit direction in which the fingers come.
        across: The unit direction in which they close.
        width: Its thickness along `across`.
        depth: How far it goes on along `approach`.
        tilts: Turns of the approach about `across` that work too, in radians, best first.
        rank: How much worse it is than the best, where 1 is about as bad as turning the wrist by a radian.
    """

    point: Vector
    approach: Vector
    across: Vector
    width: float
    depth: float
    tilts: tuple[float, ...] = (0.0, 0.4, -0.4)
    rank: float = 0.0


class Area(Spec):
    """A level place to put things: a surface, or with a `height`, a cavity.

    Attributes:
        center: The middle of its floor.
        half: Half its floor's extent along x and y. Both are the radius if it is `round`.
        flare: How much wider than the floor it is at the top, on each side.
    """

    center: Vector
    half: tuple[float, float]
    round: bool = False
    height: float = 0.0
    flare: float = 0.0


class Affordances(Spec):
    """One rigid piece: an object, or a part that slides out of one.

    Attributes:
        low, high: The corners of its bounding box.
        round: Whether its outline from above is nearer a circle than that box.
        grasps: Where to hold it. For a part, that is its handle.
        origin: Where a part sits in its owner when it is shut.
        travel: How far a part slides along x. Zero for anything else.
    """

    low: Vector
    high: Vector
    round: bool = False
    grasps: tuple[Grasp, ...] = ()
    area: Area | None = None
    origin: Vector = ORIGIN
    travel: float = 0.0

    @property
    def size(self) -> Vector:
        return (self.high[0] - self.low[0], self.high[1] - self.low[1], self.high[2] - self.low[2])

    @property
    def center(self) -> Vector:
        return ((self.high[0] + self.low[0]) / 2, (self.high[1] + self.low[1]) / 2, (self.high[2] + self.low[2]) / 2)
