"""A place for an object, and the ways in which it can stand there."""

from math import atan2, hypot, pi
from typing import NamedTuple

from simgen.assets.affordances import Affordances
from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import UP, compose, cross, dot, rotate, sub, times, turn
from simgen.scenes.outlines import Outline, outline_of
from simgen.scenes.postures import LONG, TURNS, on_end, reach_along, turned
from simgen.tasks.motion.waypoints import Pose
from simgen.tasks.skills.grasping import LOOKS_DOWN, goes_in
from simgen.tasks.skills.situation import Situation

YAWS = 12
ROUNDS = 5  # of positions for each yaw, each further from the middle than the last
HOVER = 0.009  # m over its resting place at which a spot is checked, clear of the floor
ASKEW_COST, ASIDE_COST = 5.0, 20.0  # of rank, a radian and a metre
FALLEN = 0.8  # the cosine of the tilt past which an object is set down as it lies, and not upright

_ABOUT_X, _ABOUT_Y = (
    [turn(times(axis, side * pi / 2)) for side in (1, -1)] for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0))
)


class Spot(NamedTuple):
    """The object comes to `pose` in a straight line, from `entry` metres along `way`. A lower `rank` is better.

    Attributes:
        middle: Where its middle then is.
        snug: Whether there is only a millimetre or two to spare.
        roofed: Whether the hand must follow it in from the side.
        aside: How far to the left of the middle of that way in it is.
        heap: How much higher it may lie, on top of other contents.
    """

    pose: Pose
    middle: Vector
    rank: float
    entry: float = 0.0
    way: Vector = UP
    snug: bool = False
    roofed: bool = False
    aside: float = 0.0
    heap: float = 0.0

    def suits(self, in_hand: Pose, lenient: bool = False) -> bool:
        """Whether a hand that holds the object like this would come from a workable side. It is a cheap first test."""
        approach = rotate(self.pose.quat, rotate(in_hand.quat, UP))
        level = approach[2] <= (LOOKS_DOWN / 2 if lenient else LOOKS_DOWN)
        return level and (not self.roofed or goes_in(approach, self.way, lenient))

    def awkwardness(self, tool: Pose) -> float:
        """What to add to its rank for a hand that goes under a roof askew or near a wall."""
        if not self.roofed:
            return 0.0
        approach, left = rotate(tool.quat, UP), cross(UP, self.way)
        askew = abs(dot(approach, left)) / (hypot(approach[0], approach[1]) + 1e-9)
        return ASKEW_COST * askew + ASIDE_COST * abs(self.aside + dot(sub(tool.pos, self.middle), left))


class Stance(NamedTuple):
    """One way for an object to stand, whatever its yaw: its turn, its bounds once turned, and its scale."""

    quat: Quaternion
    bounds: Affordances
    scale: float

    @property
    def height(self) -> float:
        return self.bounds.size[2] * self.scale

    def outline(self, yaw: float) -> Outline:
        return outline_of(self.bounds, self.scale, 0.0, 0.0, yaw)

    def at(self, x: float, y: float, floor: float, yaw: float, rank: float) -> Spot:
        """With its middle over (x, y) and its bottom on `floor`."""
        heading, middle = turn(times(UP, yaw)), (x, y, floor + self.height / 2)
        pos = sub(middle, rotate(heading, times(self.bounds.center, self.scale)))
        return Spot(Pose(pos, compose(heading, self.quat)), middle, rank)


def turns_for(shape: Affordances, posture: str) -> list[Quaternion]:
    """The ways to be upright, lying, upside_down or on_end."""
    if posture == "lying":  # on a side, and not on a handle
        return _ABOUT_X + (_ABOUT_Y if abs(shape.center[0]) < 1e-3 else [])
    if posture == "on_end":
        return [on_end(shape, side) for side in (1, -1)]
    return [TURNS[posture]]


def stances(situation: Situation, subject: int, posture: str = "") -> list[Stance]:
    """The ways to have a posture, or with none, the one that it has now."""
    shape, now = situation.shape(subject), situation.pose(subject).quat
    teeters = 2 * reach_along(shape, now, UP) > 2 * LONG * shape.size[2]  # a flat thing on end is laid down again
    if posture or teeters or rotate(now, UP)[2] > FALLEN:
        quats = turns_for(shape, posture or "upright")
    else:
        # A round thing may have rolled, so it is its axis that is turned onto x.
        x, y, _ = rotate(now, UP if abs(rotate(now, UP)[2]) < FALLEN else (1.0, 0.0, 0.0))
        quats = [compose(turn(times(UP, -atan2(y, x))), now)]
    return [Stance(quat, turned(shape, quat), float(situation.entities[subject].scale)) for quat in quats]
