"""Play between a motor and its link."""

import math
from typing import Literal

import numpy as np
from pydantic import Field, field_validator

from simgen.robostress.faults.base import JointFault

MAX_PLAY = 0.2  # rad. The loosest hobby servos have a fifth of it, so more is most likely in degrees.


class Backlash(JointFault):
    """The motor turns through `play` radians, from one flank to the other, before the link follows."""

    kind: Literal["backlash"] = "backlash"
    play: float = Field(ge=0)

    @field_validator("play")
    @classmethod
    def _is_in_radians(cls, play: float) -> float:
        if play > MAX_PLAY:
            raise ValueError(f"It is in radians, at most {MAX_PLAY}. For {play:g}°, write {math.radians(play):.4f}.")
        return play

    def add_to_joint(self, worn: np.void, part: int, severity: float, size: float) -> None:
        worn["play"][part] += self.play * severity
        worn["flexible"] |= self.play > 0
