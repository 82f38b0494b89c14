"""What an object offers a robot. Lengths are in the object's frame: z up, with the origin under its middle."""

from typing import Literal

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
        span: How far to either side the pinch may move, at right angles to both, and still meet flat faces.
        tilts: Turns of the approach about `across` that work too, in radians, best first.
        rank: How much worse it is than the best, where 1 is about as bad as turning the wrist by a radian.
    """

    point: Vector
    approach: Vector
    across: Vector
    width: float
    depth: float
    span: float = 0.0
    tilts: tuple[float, ...] = (0.0, 0.4, -0.4)
    rank: float = 0.0


class Area(Spec):
    """A level place to put things: a surface, or with a `height`, a cavity.

    Attributes:
        center: The middle of its floor.
        half: Half its floor's extent along x and y. Both are the radius if it is `round`.
        flare: How much wider than the floor it is at the top, on each side.
        roofed: Whether it is covered, so that things go in from the front, which is +x.
        snug: Whether it is a slot or a hole, into which things are inserted.
        cradle: Whether tall things are laid down in it.
        door: The part of the same object that must be open to get at it.
    """

    center: Vector
    half: tuple[float, float]
    round: bool = False
    height: float = 0.0
    flare: float = 0.0
    roofed: bool = False
    snug: bool = False
    cradle: bool = False
    door: str | None = None


class Joint(Spec):
    """How a part moves, from shut or off at 0 to `travel`. A drawer or a button slides, and the rest turn.

    Attributes:
        travel: In metres or radians, along or about `axis`, which passes through the part's origin.
        friction, damping: In N and N s/m, or N m and N m s. Friction alone holds a part where it is left.
    """

    kind: Literal["drawer", "door", "lid", "knob", "button", "switch"]
    axis: Vector
    travel: float
    friction: float
    damping: float

    @property
    def turns(self) -> bool:
        return self.kind not in ("drawer", "button")

    @property
    def opens(self) -> bool:
        """Whether it is open or closed. The others are turned on or off."""
        return self.kind in ("drawer", "door", "lid")


class Rod(Spec):
    """A straight line: a hook from its root to its tip, or the way through a handle's eye."""

    start: Vector
    end: Vector


class Affordances(Spec):
    """One rigid piece: an object, a part that moves on one, or a named place in one, such as a compartment.

    Attributes:
        low, high: The corners of its bounding box.
        round: Whether its outline from above is nearer a circle than that box.
        grasps: Where to hold it. For a part, that is its handle, or where to press it: on, and then off.
        origin: Where a part sits in its owner when it is shut.
        eye, hook: What it can hang by, and what things can hang on.
        rooms: The parts into which its own cavity is divided.
        below: The part that is the space under it.
    """

    low: Vector
    high: Vector
    round: bool = False
    grasps: tuple[Grasp, ...] = ()
    area: Area | None = None
    origin: Vector = ORIGIN
    joint: Joint | None = None
    eye: Rod | None = None
    hook: Rod | None = None
    rooms: tuple[str, ...] = ()
    below: str | None = None

    @property
    def is_drawer(self) -> bool:
        return self.joint is not None and self.joint.kind == "drawer"

    @property
    def travel(self) -> float:
        """That of its joint, or 0 if it has none."""
        return self.joint.travel if self.joint else 0.0

    @property
    def size(self) -> Vector:
        return (self.high[0] - self.low[0], self.high[1] - self.low[1], self.high[2] - self.low[2])

    @property
    def center(self) -> Vector:
        return ((self.high[0] + self.low[0]) / 2, (self.high[1] + self.low[1]) / 2, (self.high[2] + self.low[2]) / 2)
