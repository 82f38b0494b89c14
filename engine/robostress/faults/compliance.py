"""Gears that give under load."""

from typing import Literal

import numpy as np
from pydantic import Field

from simgen.robostress.faults.base import JointFault


class Compliance(JointFault):
    """A spring of `stiffness` N m/rad joins motor and link. Severity multiplies its give, and two are in series."""

    kind: Literal["compliance"] = "compliance"
    stiffness: float = Field(ge=1e-3)

    def add_to_joint(self, worn: np.void, part: int, severity: float, size: float) -> None:
        worn["compliance"][part] += severity / (self.stiffness * size)
        worn["flexible"] = True
