"""The relations that say where an object is. Sides are the robot's: left is +y, and the front is nearer to it."""

from simgen.physics.solids import Vector

SIDES: dict[str, Vector] = {
    "left_of": (0.0, 1.0, 0.0),
    "right_of": (0.0, -1.0, 0.0),
    "in_front_of": (-1.0, 0.0, 0.0),
    "behind": (1.0, 0.0, 0.0),
}
BESIDE = (*SIDES, "next_to")
SUPPORTS = ("on", "inside")
PLACINGS = (*SUPPORTS, *BESIDE)
