"""Stribeck friction, with a part that grows with the load on the gears."""

from typing import Literal

import numpy as np
from pydantic import Field

from simgen.robostress.faults.base import JointFault


class Friction(JointFault):
    """It takes `coulomb` + `stiction` exp(-(v / `stribeck_speed`)²) + `viscous` |v| + `load` |τ| newton metres.

    v is the motor's speed in rad/s. τ is the mean of the motor's torque and that of the weight on the joint.
    `bearing` is Coulomb friction on the link's side of the gears, without which a link coasts through any play.
    """

    kind: Literal["friction"] = "friction"
    coulomb: float = Field(0.0, ge=0, le=1e4)
    stiction: float = Field(0.0, ge=0, le=1e4)
    stribeck_speed: float = Field(0.05, ge=1e-6, le=100)
    viscous: float = Field(0.0, ge=0, le=1e4)
    load: float = Field(0.0, ge=0, le=1)
    bearing: float = Field(0.0, ge=0, le=1e4)

    def add_to_joint(self, worn: np.void, part: int, severity: float, size: float) -> None:
        if stiction := self.stiction * severity * size:  # Two humps become one, as wide as they are on average.
            share = stiction / (stiction + worn["stiction"].sum())
            worn["stribeck_speed"] += share * (self.stribeck_speed - worn["stribeck_speed"])
        worn["stiction"][part] += stiction
        worn["coulomb"][part] += self.coulomb * severity * size
        worn["viscous"][part] += self.viscous * severity * size
        worn["bearing"][part] += self.bearing * severity * size
        worn["load"][part] += self.load * severity
