"""A mesh seen from above: what it would hold water in, and where it is flat enough to carry things."""

from typing import NamedTuple

import numpy as np
import trimesh
from scipy import ndimage
from skimage.morphology import reconstruction

from simgen.assets.affordances import Area
from simgen.assets.geometry.grid import Grid
from simgen.assets.geometry.voxels import heights

CELLS = 96  # along the longest side, and more where that would miss a thin wall
PITCH, MOST_CELLS = 0.0012, 320
LEAST_DEPTH, LEAST_RADIUS = 0.007, 0.008  # m of a cavity
RECESS = 0.15  # of the height: a hollow that is no deeper, as in the lid of a can, is no cavity
LEAST_TOP, UNEVEN = 0.014, 0.004  # m: the radius of a top that can carry anything, and how far it may be from level
FLOOR_SHARE = 0.12  # of a cavity's depth, within which its sides still count as floor


class Plan(NamedTuple):
    """Over each cell, the height of the top, and of the water that would stand on it."""

    grid: Grid
    top: np.ndarray
    water: np.ndarray

    @classmethod
    def of(cls, mesh: trimesh.Trimesh) -> "Plan":
        grid = Grid.around(mesh.bounds, min(PITCH, mesh.extents[:2].max() / CELLS), MOST_CELLS, least=4)
        return cls.flooded(grid, np.maximum(heights(mesh, grid), mesh.bounds[0, 2]))

    @classmethod
    def flooded(cls, grid: Grid, top: np.ndarray) -> "Plan":
        brim = top.copy()
        brim[1:-1, 1:-1] = top.max()
        # A hole that goes right through drains, as the edge does.
        brim = np.where(top <= top.min(), top, brim)
        cross = ndimage.generate_binary_structure(2, 1)
        return cls(grid, top, reconstruction(brim, top, "erosion", cross))

    @property
    def capacity(self) -> float:
        return float((self.water - self.top).sum() * self.grid.pitch[:2].prod())

    def cavity(self) -> Area | None:
        """The largest pool."""
        pools, count = ndimage.label(self.water - self.top > LEAST_DEPTH / 4)
        if not count:
            return None
        pool = pools == 1 + ndimage.sum_labels(self.water - self.top, pools, range(1, count + 1)).argmax()
        floor, brim = float(np.quantile(self.top[pool], 0.1)), float(self.water[pool].max())
        level = self._inscribed(pool & (self.top < floor + max(UNEVEN / 2, FLOOR_SHARE * (brim - floor))), floor)
        if brim - floor < max(LEAST_DEPTH, RECESS * np.ptp(self.top)) or min(level.half) < LEAST_RADIUS:
            return None
        flare = max(0.0, min(self._inscribed(pool, brim).half) - min(level.half))
        return level.replace(height=round(brim - floor, 4), flare=round(flare, 4))

    def flat_top(self) -> Area | None:
        top = float(self.top.max())
        area = self._inscribed(self.water > top - UNEVEN, top)
        return area if min(area.half) >= LEAST_TOP and not self._is_domed(top) else None

    def _is_domed(self, top: float) -> bool:
        """A ball's cap is as level as a scanned lid, but its area doubles with its depth."""
        return bool((self.water > top - 2 * UNEVEN).sum() > 1.6 * (self.water > top - UNEVEN).sum())

    def _inscribed(self, cells: np.ndarray, z: float) -> Area:
        """The largest circle in them, or a rectangle about its middle if that is larger."""
        pitch = self.grid.pitch[:2]
        room = ndimage.distance_transform_edt(cells, pitch)
        labels, _ = ndimage.label(room >= room.max() - pitch.max())
        i, j = np.rint(ndimage.center_of_mass(labels == labels.flat[room.argmax()])).astype(int)
        i, j = (i, j) if room[i, j] > room.max() / 2 else np.unravel_index(room.argmax(), room.shape)
        # For each half length along x, the half width that stays inside.
        away = np.where(cells, cells.shape[1], np.abs(np.arange(cells.shape[1]) - j)).min(axis=1)
        reach = min(i + 1, len(away) - i)
        widths = np.minimum.accumulate(np.minimum(away[i : i + reach], away[i::-1][:reach]))
        best = int((widths * (np.arange(reach) + 1)).argmax())
        box = np.maximum((np.array([best + 0.5, widths[best] - 0.5]) * pitch).round(4), 0)
        radius = round(max(0.0, float(room[i, j] - pitch.max() / 2)), 4)
        center = (round(self.grid.axis(0)[i], 4), round(self.grid.axis(1)[j], 4), round(z, 4))
        if 4 * box.prod() > np.pi * radius**2:
            return Area(center=center, half=tuple(box))
        return Area(center=center, half=(radius, radius), round=True)
