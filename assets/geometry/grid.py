"""A box cut into equal cells. Values live at the cells' centres."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import ndimage


@dataclass(frozen=True)
class Grid:
    low: np.ndarray
    high: np.ndarray
    shape: tuple[int, ...]

    @classmethod
    def around(cls, bounds: np.ndarray, pitch: float, most: int = 128, least: int = 24, margin: int = 2) -> Self:
        """Cells of about `pitch`, from `least` to `most` along each axis of `bounds`, with `margin` more each side."""
        low, high = np.asarray(bounds, float)
        cells = np.clip(np.ceil((high - low) / pitch), least, most).astype(int)
        pad = margin * (high - low) / cells
        return cls(low - pad, high + pad, tuple((cells + 2 * margin).tolist()))

    @property
    def pitch(self) -> np.ndarray:
        return (self.high - self.low) / self.shape

    def axis(self, axis: int) -> np.ndarray:
        return self.low[axis] + (np.arange(self.shape[axis]) + 0.5) * self.pitch[axis]

    def centers(self) -> np.ndarray:
        """Shape (*shape, 3)."""
        return np.stack(np.meshgrid(*map(self.axis, range(3)), indexing="ij"), axis=-1)

    def index(self, points: np.ndarray) -> np.ndarray:
        """Fractional indices, which are whole at the centres."""
        return (points - self.low) / self.pitch - 0.5

    def point(self, index: np.ndarray) -> np.ndarray:
        return self.low + (index + 0.5) * self.pitch

    def sample(self, values: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Trilinear interpolation. A point outside takes the nearest cell's value."""
        return ndimage.map_coordinates(values, np.moveaxis(self.index(points), -1, 0), order=1, mode="nearest")
