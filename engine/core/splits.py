"""Disjoint sets for training and for testing. Options are numbered, and every fourth belongs to the test split.

The test split's options lie between the others, so it asks a learner to generalise and not to extrapolate. Where a
split is `None`, nothing is held out. Stored datasets rely on these rules, so they must never change.
"""

from collections.abc import Sequence
from typing import Literal, TypeVar

Split = Literal["train", "test"]
Option = TypeVar("Option")

PERIOD = 4
TEST = 1  # so that the first option, which is the usual one, is trained on, and two options are enough for a split
BANDS = 8  # into which a continuous range is cut


def belongs(number: int, split: Split | None) -> bool:
    return split is None or (number % PERIOD == TEST) == (split == "test")


def numbers(count: int, split: Split | None) -> list[int]:
    """The first `count` numbers that belong to a split."""
    return [number for number in range(PERIOD * count) if belongs(number, split)][:count]


def choose(options: Sequence[Option], draw: float, split: Split | None) -> Option:
    """One of the split's options, for a uniform `draw` in [0, 1)."""
    own = [option for number, option in enumerate(options) if belongs(number, split)]
    return own[int(draw * len(own))]


def signed(draw: float, split: Split | None) -> float:
    """A number that is uniform over the split's bands of [-1, 1), for a uniform `draw` in [0, 1)."""
    if split is None:
        return 2 * draw - 1
    own = [band for band in range(BANDS) if belongs(band, split)]
    index, within = divmod(draw * len(own), 1)
    return 2 * (own[int(index)] + within) / BANDS - 1


def cell(x: float, y: float, side: float) -> int:
    """The number of the square of a plane that holds a point. No two of the test split's squares share an edge."""
    return int(x // side) + 2 * int(y // side)
