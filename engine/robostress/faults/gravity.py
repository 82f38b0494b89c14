"""Weight that the controller does not know of, and so does not make up for."""

from typing import Literal

import numpy as np
from pydantic import Field

from simgen.robostress.faults.base import Fault
from simgen.robots.spec import Robot


class Gravity(Fault):
    """A load on the whole arm.

    Attributes:
        payload: Kilograms at the tool's point. Only their weight counts, and not their inertia.
        while_holding: The payload is there only while a loose object is gripped, as if that were heavier.
        mass_error: The share by which the links weigh more than the controller thinks, or if negative, less.
        rated_effort: The `max_effort` of the strongest joint of the arm that the payload is for. On another arm it
            scales in proportion.
    """

    kind: Literal["gravity"] = "gravity"
    payload: float = Field(0.0, ge=0, le=1e3)
    while_holding: bool = False
    mass_error: float = Field(0.0, ge=-1, le=1)
    rated_effort: float | None = Field(None, ge=1e-4)

    def add_to(self, wear: np.void, robot: Robot, factors: np.ndarray) -> None:
        strongest = max(joint.max_effort for joint in robot.arm_joints)
        size = strongest / self.rated_effort if self.rated_effort else 1.0
        wear["held_payload" if self.while_holding else "payload"] += self.payload * factors[0] * size
        wear["mass_error"] += self.mass_error * factors[0]
