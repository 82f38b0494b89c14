"""A stress scenario: faults, and how severe they are."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field

from simgen.core.errors import quoted, unknown
from simgen.core.specs import Document
from simgen.robostress.faults import FAULTS, KINDS
from simgen.robostress.faults.base import Fault, Severity
from simgen.robostress.records import WEAR
from simgen.robots.spec import Robot

MAX_FAULTS = 256


def _has_a_kind(fault: Any) -> Any:
    if isinstance(fault, Mapping):
        if not isinstance(fault.get("kind"), str):
            raise ValueError(f"{quoted(fault)} needs a `kind`, which is one of: {', '.join(FAULTS)}.")
        if fault["kind"] not in FAULTS:
            raise unknown("kind", fault["kind"], FAULTS)
    return fault


if TYPE_CHECKING:
    AnyFault = Fault
else:
    AnyFault = Annotated[reduce(or_, KINDS), Field(discriminator="kind"), BeforeValidator(_has_a_kind)]


class Stress(Document):
    """Faults add up. At severity 0 the arm is the healthy one, bit for bit.

    Attributes:
        persist: Heat, and what `vary` drew, carry over from episode to episode until a reset is given a seed.
    """

    format: Literal["simgen.stress/1"] = "simgen.stress/1"
    name: str = Field("custom", min_length=1, max_length=1000)  # what results call it
    about: str = Field("", max_length=2000)  # for people to read
    severity: Severity = 1.0  # a factor on every fault
    persist: bool = False
    faults: tuple[AnyFault, ...] = Field(min_length=1, max_length=MAX_FAULTS)  # each has a `kind`

    @property
    def label(self) -> str:
        """Its name, with its severity unless that is 1."""
        return self.name if self.severity == 1 else f"{self.name}@{self.severity:g}"

    def plain(self) -> dict[str, Any]:
        """As its file would have it, less the format."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        return data | {"faults": [{"kind": f.kind} | own for f, own in zip(self.faults, data["faults"], strict=True)]}

    def scaled(self, factor: float) -> Self:
        return self.replace(severity=self.severity * factor)

    def __add__(self, other: Self) -> Self:
        faults = [f.replace(severity=f.severity * each.severity) for each in (self, other) for f in each.faults]
        keys = {"name": f"{self.label}+{other.label}", "persist": self.persist or other.persist, "faults": faults}
        return self.parse(keys, "The sum of the scenarios")

    def add_to(self, wear: np.void, robot: Robot, random: np.random.Generator) -> None:
        """Add its faults to a `WEAR` record. Raises `InputError` if it names a joint that the robot lacks."""
        for fault in self.faults:
            factors = self.severity * fault.severity * (1 + fault.vary * random.uniform(-1, 1, len(robot.arm_joints)))
            fault.add_to(wear, robot, factors)
            wear["active"] |= factors.any()

    def check(self, robot: Robot) -> None:
        """Raise an `InputError` unless it fits the robot."""
        self.add_to(np.zeros(1, WEAR)[0], robot, np.random.default_rng(0))
