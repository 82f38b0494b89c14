"""What every predicate declares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from simgen.physics.native import Record
from simgen.physics.solids import Vector

# Given the subject, the host and a second host (the table, if there is none), whether the first two touch, and where
# the tool is: does the predicate hold, and how near is it to holding, from 0 to 1?
Test = Callable[[Record, Record, Record, bool, Vector], tuple[bool, float]]

# What an argument must be. `movable` is no furniture or part; `object` is anything but the table.
Role = Literal[
    "movable",
    "object",
    "opening",
    "control",
    "surface",
    "cavity",
    "hangable",
    "hook",
    "sheet",
    "strand",
    "soft",
    "line",
    "post",
    "filled",
    "vessel",
]


@dataclass(frozen=True)
class Predicate:
    """A test that the kernel can run.

    Attributes:
        in_hand: Whether it is met with the robot on its subject. The others count only once it has let go.
        by_chance: Whether a random layout can satisfy it, which a reset must then rule out.
    """

    test: Test
    roles: tuple[Role, ...]
    in_hand: bool = False
    by_chance: bool = False
