"""Any gripper or hand as data: two sides that oppose each other, and where its joints are at each opening."""

from itertools import pairwise
from typing import Annotated, Self

import numpy as np
from pydantic import Field, PositiveFloat, model_validator

from simgen.core.specs import ONE_OR_MORE, Spec
from simgen.physics.solids import ORIGIN, Vector

SIDES = 2
MAX_FINGER_JOINTS, MAX_GRIPS = 24, 8


Side = Annotated[tuple[str, ...], ONE_OR_MORE, Field(min_length=1)]


class Grip(Spec):
    """The driven joints' positions when the pads are `opening` metres apart.

    `shift` is where the middle of that gap then is, in the frame of the arm's `tool`. The tool's point goes with it, so
    that one swinging jaw against a fixed one is worked just as two sliding fingers are.
    """

    opening: float = Field(ge=0)
    joints: tuple[float, ...]  # a position for each of the gripper's
    shift: Vector = ORIGIN


class Gripper(Spec):
    """It closes along the tool's y axis, and the tool's z axis points out of it.

    Attributes:
        fingers: The links with pads on the tool's +y side, and those on its -y side.
        joints: Those with a motor. By default they are the two fingers' own.
        stroke: From shut to wide open. By default each joint slides from 0 to the end of its range.
        independent: Whether it is a hand, each of whose joints has a number of its own in the action too.
        stiffness: Of each joint's servo, in N/m or N m/rad.
    """

    fingers: tuple[Side, Side]
    joints: tuple[str, ...] = Field((), max_length=MAX_FINGER_JOINTS)
    stroke: tuple[Grip, ...] = Field((), max_length=MAX_GRIPS)
    independent: bool = False
    stiffness: PositiveFloat
    squeeze: float = Field(ge=0, description="How far past shut each side aims, so that thin walls are held.")
    friction: PositiveFloat  # of the pads
    fingertip: PositiveFloat = Field(description="How far the fingers reach past the tool frame.")
    depth: PositiveFloat = Field(description="How far the palm is behind the tool frame.")

    @property
    def max_opening(self) -> float:
        return self.stroke[-1].opening

    @property
    def gauge(self) -> np.ndarray:
        """Weights on the joints' positions, whose sum grows by half the widest opening over the stroke."""
        travel = np.subtract(self.stroke[-1].joints, self.stroke[0].joints)
        return np.asarray(travel * (self.max_opening / SIDES) / (travel * travel).sum())

    @model_validator(mode="after")
    def _opens_steadily(self) -> Self:
        if not self.stroke:
            return self
        if len(self.stroke) < 2 or any(len(grip.joints) != len(self.joints) for grip in self.stroke):
            raise ValueError(f"a stroke has two grips or more, each with a position for all {len(self.joints)} joints")
        if self.stroke[0].joints == self.stroke[-1].joints or any(
            b.opening <= a.opening or self.gauge @ np.subtract(b.joints, a.joints) <= 0
            for a, b in pairwise(self.stroke)
        ):
            raise ValueError("a stroke runs from shut to wide open, and its joints move on from each grip to the next")
        return self
