"""A layout, and one in the making."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from simgen.assets.affordances import Affordances
from simgen.physics.solids import Quaternion
from simgen.scenes.outlines import Outline


class Pose(NamedTuple):
    x: float
    y: float
    z: float
    yaw: float


class Layout(NamedTuple):
    """Where everything starts.

    Attributes:
        openings: In metres or radians, for the parts that start open or on.
        postures: The turn that comes before the yaw, for the objects that are not upright.
        perched: The objects that are only over their resting place, and must be lowered onto it, hosts first.
        base: The x, y and yaw of a wheeled robot.
    """

    poses: dict[str, Pose]
    openings: dict[str, float]
    postures: dict[str, Quaternion]
    perched: list[str]
    base: tuple[float, ...] = ()


@dataclass
class Attempt:
    """What has been placed so far.

    Attributes:
        bounds: Each object's, in the posture that it starts in.
        foresight: Whether room is being kept for the plan's later steps.
        taken: For each host, and each height of table or worktop, whose outlines are on it. Kept room is its guest's.
    """

    layout: Layout
    scales: Mapping[str, float]
    bounds: Mapping[str, Affordances]
    foresight: bool
    taken: dict[str | float, list[tuple[str, Outline]]]
    outlines: dict[str, Outline] = field(default_factory=dict)

    def radius(self, name: str) -> float:
        return max(self.bounds[name].size[:2]) / 2 * self.scales[name]
