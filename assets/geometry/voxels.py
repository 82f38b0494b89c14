"""From a mesh to voxels and signed distances, and back."""

import numpy as np
import trimesh

from simgen.assets.geometry.grid import Grid
from simgen.assets.geometry.raster import rasterize


def enclosed(mesh: trimesh.Trimesh, grid: Grid, axis: int = 2) -> np.ndarray:
    """The cells that are inside by the winding number of the rays both ways along `axis`. Shells may overlap."""
    order = [(axis + 1) % 3, (axis + 2) % 3, axis]
    corners, shape = grid.index(mesh.triangles)[..., order], tuple(grid.shape[each] for each in order)
    crossings = np.zeros((*shape[:2], shape[2] + 1), np.int8)
    for found in rasterize(corners[..., :2], shape):
        level = np.clip(np.ceil(found.blend(corners[..., 2])), 0, shape[2]).astype(np.int64)
        np.add.at(crossings, (found.i, found.j, level), -found.winding)
    entered = np.cumsum(crossings, axis=2, dtype=np.int8)
    inside = (entered > 0) & (entered > entered[..., -1:])
    return inside[..., :-1].transpose(np.argsort(order))


def heights(mesh: trimesh.Trimesh, grid: Grid) -> np.ndarray:
    """The top of the mesh over each column of the grid, or minus infinity."""
    corners, top = grid.index(mesh.triangles), np.full(grid.shape[:2], -np.inf)
    for found in rasterize(corners[..., :2], grid.shape):
        np.maximum.at(top, (found.i, found.j), found.blend(mesh.triangles[..., 2]))
    return top


def signed_distance(solid: np.ndarray, grid: Grid, at: Grid) -> np.ndarray:
    """The exact distance to the voxels' boundary, negative inside, at the centres of another grid."""
    return _distance(solid, grid, at) - _distance(~solid, grid, at)


def _distance(target: np.ndarray, grid: Grid, at: Grid) -> np.ndarray:
    """One axis at a time. Only the wanted points are worked out, which is far cheaper than a full transform."""
    gaps = [np.abs(at.axis(n)[:, None] - grid.axis(n)) - grid.pitch[n] / 2 for n in range(3)]
    costs = [np.maximum(gap, 0).astype(np.float32) ** 2 for gap in gaps]
    squares = _along_x(np.ascontiguousarray(target), costs[0], float(np.sum((grid.high - grid.low) ** 2)))
    for axis in (1, 2):
        rows = np.ascontiguousarray(np.moveaxis(squares, axis, 0))
        squares = np.moveaxis(np.stack([(rows + cost[:, None, None]).min(axis=0) for cost in costs[axis]]), 0, axis)
    return np.sqrt(squares)


def _along_x(target: np.ndarray, costs: np.ndarray, most: float) -> np.ndarray:
    """A sweep each way keeps the last cell of the target that it passed, or -1."""
    own, costs = costs.argmin(axis=1), np.pad(costs, ((0, 0), (0, 1)), constant_values=most)
    squares = np.full((len(costs), *target.shape[1:]), most, np.float32)
    for cells in (range(len(target)), reversed(range(len(target)))):
        last = np.full(target.shape[1:], -1)
        for cell in cells:
            last[target[cell]] = cell
            for row in np.flatnonzero(own == cell):
                np.minimum(squares[row], costs[row][last], out=squares[row])
    return squares


def surface(distances: np.ndarray, grid: Grid) -> trimesh.Trimesh:
    """The closed mesh at which the values cross 0. It is empty if none is negative."""
    from skimage.measure import marching_cubes

    if not (distances < 0).any():
        return trimesh.Trimesh()
    # A value at 0 would put several vertices on one point.
    least = 1e-3 * float(np.abs(distances).mean())
    values = np.where(np.abs(distances) < least, np.copysign(least, distances), distances)
    vertices, faces, _, _ = marching_cubes(np.pad(values, 1, constant_values=np.abs(values).max()), 0.0)
    return trimesh.Trimesh(grid.point(vertices - 1), faces, process=False)
