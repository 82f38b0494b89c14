"""The sides of an object, as the robot sees them: left is +y, and the front is the side nearer to it."""

from simgen.physics.solids import Vector

SIDES: dict[str, Vector] = {
    "left_of": (0.0, 1.0, 0.0),
    "right_of": (0.0, -1.0, 0.0),
    "in_front_of": (-1.0, 0.0, 0.0),
    "behind": (1.0, 0.0, 0.0),
}
BESIDE = (*SIDES, "next_to")
