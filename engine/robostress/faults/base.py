"""What every fault has, and what those of joints share: which joints, how they scale, and heat."""

from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field, StrictInt

from simgen.core.errors import InputError, unknown
from simgen.core.specs import Spec
from simgen.robostress.records import COLD, HOT
from simgen.robots.spec import ARM_NAMES, Robot

MAX_SEVERITY = 10.0

Severity = Annotated[float, Field(ge=0, le=MAX_SEVERITY)]


class Fault(Spec):
    """A subclass declares ``kind: Literal["friction"] = "friction"``, and is listed in `KINDS`.

    Attributes:
        severity: A factor on its size, on top of the scenario's.
        vary: Each episode draws a further factor from 1 - `vary` to 1 + `vary`, for each joint.
    """

    kind: str
    severity: Severity = 1.0
    vary: float = Field(0.0, ge=0, le=1)

    def add_to(self, wear: np.void, robot: Robot, factors: np.ndarray) -> None:
        """Add it to a `WEAR` record. `factors` has its whole severity for each of the arm's joints."""
        raise NotImplementedError


class Heat(Spec):
    """A joint's heat h runs from 0 to 1, by dh/dt = (1 - h) |torque x speed| / `work` - h / `cooling`.

    Attributes:
        work: The joules that take it 63% of the way to full heat.
        cooling: The seconds in which it loses 63% of its heat.
        start: Its heat when a deployment begins.
    """

    work: float = Field(ge=1e-6)
    cooling: float = Field(ge=1e-3)
    start: float = Field(0.0, ge=0, le=1)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value,)


class JointFault(Fault):
    """A fault of some of the arm's joints.

    Attributes:
        joints: Names, numbers from 1, or the groups that `joint_groups` gives.
        rated_effort: The `max_effort` of the joint that its figures are for. On another, torques and work scale in
            proportion, so one file suits any arm. Without it they are taken as they stand.
        heat: With it, the fault is in proportion to the joint's heat.
    """

    joints: Annotated[tuple[StrictInt | str, ...], BeforeValidator(_listed), Field(min_length=1)] = ("all",)
    rated_effort: float | None = Field(None, ge=1e-4)
    heat: Heat | None = None

    def add_to(self, wear: np.void, robot: Robot, factors: np.ndarray) -> None:
        for j in self.chosen(robot):
            worn = wear["joints"][j]
            size = robot.arm_joints[j].max_effort / self.rated_effort if self.rated_effort else 1.0
            if not factors[j]:
                continue
            self.add_to_joint(worn, HOT if self.heat else COLD, float(factors[j]), size)
            if self.heat:  # A joint has one temperature, so of two accounts of it the hotter holds.
                cooling = 1 / self.heat.cooling
                worn["warming"] = max(worn["warming"], 1 / (self.heat.work * size))
                worn["cooling"] = min(worn["cooling"] or cooling, cooling)
                worn["heat"] = max(worn["heat"], self.heat.start)

    def add_to_joint(self, worn: np.void, part: int, severity: float, size: float) -> None:
        """Add to that `part` of a `WORN_JOINT`'s amounts. The joint is `size` times as strong as the rated one."""
        raise NotImplementedError

    def chosen(self, robot: Robot) -> list[int]:
        """Indices into `robot.arm_joints`."""
        groups, found, count = joint_groups(robot), set[int](), len(robot.arms[0].home)
        for name in self.joints:
            if isinstance(name, int) and not 1 <= name <= count:
                raise InputError(f"The {robot.name} has joints 1 to {count}, and no joint {name}.")
            if isinstance(name, str) and name not in groups:
                raise unknown(f"joint of the {robot.name}", name, groups)
            found.update(range(name - 1, len(robot.arm_joints), count) if isinstance(name, int) else groups[name])
        return sorted(found)


def joint_groups(robot: Robot) -> dict[str, list[int]]:
    """The elbow is each arm's middle joint: the 4th of 7, or the 3rd of 5 or 6. A joint's name outranks a group's."""
    count = len(robot.arms[0].home)
    elbow, starts = (count - 1) // 2, range(0, len(robot.arm_joints), count)
    parts = {"all": range(count), "shoulder": range(elbow), "elbow": [elbow], "wrist": range(elbow + 1, count)}
    groups = {name: [start + j for start in starts for j in own] for name, own in parts.items()}
    if len(starts) > 1:
        groups |= {side: list(range(start, start + count)) for side, start in zip(ARM_NAMES, starts, strict=True)}
    return groups | {joint.name: [j] for j, joint in enumerate(robot.arm_joints)}
