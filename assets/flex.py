"""What a soft object is made of: a grid of points, which MuJoCo simulates as a flex."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

Softness = Literal["sheet", "strand", "lump"]

MARKS = 16  # points by which a soft thing is judged and observed, at most
SHEET_MARKS = 4  # to a side of a sheet


@dataclass(frozen=True, kw_only=True, eq=False)
class Flex:
    """A sheet bends and stretches, a strand is a chain that does neither, and a lump is an elastic solid.

    Attributes:
        points: Of shape (along x, along y, along z, 3), at rest in the object's frame.
        radius: How far its surface is from them.
        marks: The points, by their place in that grid, that stand for its shape.
        young: Its modulus, in pascals.
        thickness: That by which a sheet's stiffness is reckoned, in metres.
    """

    points: np.ndarray
    radius: float
    marks: tuple[tuple[int, int, int], ...]
    young: float = 0.0
    thickness: float = 0.0

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(self.points.shape[:3])

    @property
    def kind(self) -> Softness:
        return "strand" if self.counts[1] == 1 else "sheet" if self.counts[2] == 1 else "lump"


def grid(size: tuple[float, float, float], counts: tuple[int, int, int], radius: float) -> np.ndarray:
    """Evenly spaced points, which with `radius` round them fill `size` and rest on the ground."""
    axes = [np.linspace(-0.5, 0.5, n) * (length - 2 * radius) * (n > 1) for length, n in zip(size, counts, strict=True)]
    points = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    points[..., 2] += radius - points[..., 2].min()
    return points
