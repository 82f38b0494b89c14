"""A shape as two smooth fields over its bounding box: the body with its hollows filled, and the hollows.

A wall is the gap between the two, so it may be far thinner than a cell. Each axis of the box is stretched to [-1, 1],
so flat faces lie along the grid, and every can is the same cylinder whatever its size.
"""

import numpy as np
import trimesh
from scipy import ndimage
from scipy.interpolate import CubicSpline

from simgen.assets.geometry.grid import Grid
from simgen.assets.geometry.voxels import enclosed, signed_distance, surface

SIDE = 32  # cells
REACH = SIDE / (SIDE - 4)  # which leaves two cells to each side of the box
SOFTNESS = 0.35  # distances are squashed by tanh(d / this), so that the model spends itself near the surface
FINE = 192  # cells at which a mesh is voxelised
PITCH = 0.0016  # m between the points at which a surface is drawn
LEAST_WALL = 0.003  # m round a hollow

BODY, HOLLOW = 0, 1


def cube(side: int = SIDE) -> Grid:
    return Grid(np.full(3, -REACH), np.full(3, REACH), (side,) * 3)


def to_unit(points: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    return 2 * (points - bounds[0]) / (bounds[1] - bounds[0]) - 1


def from_unit(points: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    return bounds[0] + (points + 1) / 2 * (bounds[1] - bounds[0])


def standing(size: np.ndarray) -> np.ndarray:
    """The bounds of a thing of this size that stands on the origin."""
    return np.array([[-0.5, -0.5, 0], [0.5, 0.5, 1]]) * size


def fields_of(mesh: trimesh.Trimesh, side: int = SIDE) -> np.ndarray:
    """Shape (2, side, side, side). A hollow is what a level slice encloses, carried on through its openings."""
    fine = cube(FINE)
    solid = enclosed(trimesh.Trimesh(to_unit(mesh.vertices, mesh.bounds), mesh.faces, process=False), fine)
    in_a_slice = np.zeros((3, 3, 3), bool)
    in_a_slice[1, :, 1] = in_a_slice[:, 1, 1] = True
    labels, _ = ndimage.label(~solid, in_a_slice)
    hollow = ~solid & (labels != labels[0, 0])
    distances = [signed_distance(solid | hollow, fine, cube(side)), np.full((side,) * 3, np.inf, np.float32)]
    if hollow.any():
        opened = hollow.copy()
        for way in (slice(None), slice(None, None, -1)):
            # From the far end of each column, as far as a hollow that no solid hides.
            first = (solid | hollow)[..., way].argmax(axis=2)[..., None]
            opened[..., way] |= (np.arange(FINE) < first) & np.take_along_axis(hollow[..., way], first, axis=2)
        distances[HOLLOW] = signed_distance(opened, fine, cube(side))
    return np.tanh(np.stack(distances) / SOFTNESS)


def in_metres(fields: np.ndarray, bounds: np.ndarray, grid: Grid) -> np.ndarray:
    """Both fields on a grid in space, as distances in metres. They are true near the surface."""
    unit = [2 * (grid.axis(n) - bounds[0, n]) / (bounds[1, n] - bounds[0, n]) - 1 for n in range(3)]
    own = cube(fields.shape[-1])
    values = SOFTNESS * np.arctanh(np.clip(fields, -0.99, 0.99))
    # The slope of a distance is 1, so dividing by the slope in space undoes the stretch.
    slopes = np.stack(np.gradient(values, axis=(1, 2, 3))) ** 2 + 1e-9
    stretch = np.sqrt(slopes.sum(axis=0) / np.tensordot((2 / (bounds[1] - bounds[0])) ** 2, slopes, 1))
    result = np.stack([values, np.log(stretch)]).astype(np.float32)
    for n in range(3):
        spline = CubicSpline(own.axis(n), np.eye(own.shape[n]))(np.clip(unit[n], own.axis(n)[0], own.axis(n)[-1]))
        result = np.tensordot(result, spline.astype(np.float32), axes=(2, 1))
    return result[0] * np.exp(result[1])


def solid_of(distances: np.ndarray, grid: Grid) -> np.ndarray:
    """The body less its hollows. Where the two all but meet, the hollow gives way, so that no wall has a hole."""
    body, hollow = distances
    nx, ny, nz = np.gradient(body, *grid.pitch)
    # A hollow opens upwards or downwards. It is held back from the sides, and from a bottom that it does not pierce.
    walled = np.abs(nz) < np.hypot(nx, ny)
    pierced = (hollow[..., :2] < 0).any(axis=-1, keepdims=True)
    near_rim = ndimage.minimum_filter1d(nz, 3, axis=2) > 0.5
    kept = (walled & ~near_rim) | ((nz < 0) & ~pierced)
    return np.maximum(body, -np.where(kept, np.maximum(hollow, body + LEAST_WALL), hollow))


def mesh_of(fields: np.ndarray, bounds: np.ndarray) -> trimesh.Trimesh:
    """The surface, cut level at the bottom of its box so that it stands."""
    grid = Grid.around(bounds, PITCH, most=112)
    return surface(np.maximum(solid_of(in_metres(fields, bounds, grid), grid), bounds[0, 2] - grid.axis(2)), grid)
