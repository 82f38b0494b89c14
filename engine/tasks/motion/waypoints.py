"""What a skill plans: poses for the tool to pass through, or the reason why there are none."""

from math import copysign, pi
from typing import Literal, NamedTuple, get_args

from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import UP, add, compose, inverse, rotate, sub, times, turn, turn_between

SHUT = -1.0  # an opening that means squeeze

# Those from `slipped` to `disturbed` and the last two are found by trying, and the rest by planning.
Cause = Literal[
    "none",
    "no_room",
    "no_grasp",
    "does_not_fit",
    "out_of_reach",
    "blocked",
    "slipped",
    "toppled",
    "stalled",
    "disturbed",
    "no_way",
    "misshapen",
    "spilled",
]
CAUSES: tuple[Cause, ...] = get_args(Cause)


class Pose(NamedTuple):
    pos: Vector
    quat: Quaternion

    def raised(self, height: float) -> "Pose":
        return Pose(add(self.pos, times(UP, height)), self.quat)

    def shifted(self, by: Vector) -> "Pose":
        return Pose(add(self.pos, by), self.quat)

    def backed_off(self, distance: float) -> "Pose":
        """A tool pose, moved back along its own approach."""
        return Pose(sub(self.pos, times(rotate(self.quat, UP), distance)), self.quat)

    def then(self, local: "Pose") -> "Pose":
        """The pose that `local` is in this one's frame."""
        return Pose(add(self.pos, rotate(self.quat, local.pos)), compose(self.quat, local.quat))

    def inverted(self) -> "Pose":
        quat = inverse(self.quat)
        return Pose(times(rotate(quat, self.pos), -1.0), quat)


def the_long_way(start: Pose, end: Pose) -> list[Pose]:
    """Two poses between these, that take the wrist round the other way. None if it has little turning to do."""
    twist = turn_between(start.quat, end.quat)
    if abs(twist[2]) < pi / 3:
        return []
    extra, line = -copysign(2 * pi, twist[2]), sub(end.pos, start.pos)
    return [
        Pose(
            add(start.pos, times(line, share)),
            compose(turn(times(UP, share * extra)), compose(turn(times(twist, share)), start.quat)),
        )
        for share in (1 / 3, 2 / 3)
    ]


class Waypoint(NamedTuple):
    """One leg of a motion, by where it ends.

    Attributes:
        opening: The gap between the fingers on the way, in metres, or `SHUT`.
        tolerance: How near the tool must come before it goes on, in metres.
        speed: The share of full speed.
        settle: Whether to wait for the fingers to stop, too.
        holding: The entity that must stay gripped on the way, or 0.
        watching: The entity that must stay where it was when this was planned, or 0.
        together: Whether the other arm's tool goes along, as if joined to this one.
        stance: The x, y and yaw to which a wheeled base drives. The arm then only keeps its pose on the base.
    """

    pose: Pose
    opening: float
    tolerance: float
    speed: float = 1.0
    settle: bool = False
    holding: int = 0
    watching: int = 0
    together: bool = False
    stance: Vector | None = None


class Setback(Exception):
    """A skill cannot go on. `subject` and `other` are entity rows: what it was handling, and what stood in the way."""

    def __init__(self, cause: Cause, subject: int = 0, other: int = 0) -> None:
        super().__init__(cause)
        self.cause, self.subject, self.other = cause, subject, other
