"""A mesh with its colours, whichever way they were given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import trimesh
from scipy import ndimage
from scipy.spatial import cKDTree

from simgen.physics.solids import Rgba

UNPAINTED: Rgba = (0.6, 0.6, 0.6, 1.0)
_SAMPLES = 150_000  # points on the surfaces, among which the nearest names the nearest face

Paint = Callable[[np.ndarray], np.ndarray]
"""From points near a surface, of shape (n, 3), to its red, green and blue there, from 0 to 1."""


@dataclass(frozen=True)
class Painted:
    """A texture or the corners' colours are multiplied by `color`.

    Attributes:
        corners: Each face's three colours, from 0 to 1.
        uv: Each face's three places in `texture`, which is uint8 RGB. v runs up from its bottom row.
    """

    mesh: trimesh.Trimesh
    color: Rgba = UNPAINTED
    corners: np.ndarray | None = None
    uv: np.ndarray | None = None
    texture: np.ndarray | None = None

    @property
    def plain(self) -> bool:
        return self.corners is None and self.texture is None

    def at(self, faces: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The colours at barycentric places."""
        colors = np.ones((len(faces), 3))
        if self.texture is not None and self.uv is not None:
            u, v = np.einsum("nc,nck->kn", weights, self.uv[faces])
            where = [(1 - v) * self.texture.shape[0] - 0.5, u * self.texture.shape[1] - 0.5]
            layers = np.moveaxis(self.texture, 2, 0)
            colors = np.column_stack([ndimage.map_coordinates(c, where, float, 1, "grid-wrap") for c in layers]) / 255
        elif self.corners is not None:
            colors = np.einsum("nc,nck->nk", weights, self.corners[faces])
        return colors * self.color[:3]

    def moved(self, matrix: np.ndarray) -> "Painted":
        """A mirroring turns each face over, so that it still looks outwards."""
        order = slice(None, None, -1 if np.linalg.det(matrix[:3, :3]) < 0 else 1)
        vertices = trimesh.transform_points(self.mesh.vertices, matrix)
        corners, uv = (None if each is None else each[:, order] for each in (self.corners, self.uv))
        mesh = trimesh.Trimesh(vertices, self.mesh.faces[:, order], process=False)
        return replace(self, mesh=mesh, corners=corners, uv=uv)


def paint_of(surfaces: Sequence[Painted]) -> Rgba | Paint:
    """Their one colour, or else the colour of the nearest of them."""
    if all(each.plain and each.color == surfaces[0].color for each in surfaces):
        return surfaces[0].color
    triangles = np.concatenate([each.mesh.triangles for each in surfaces])
    starts = np.cumsum([0, *(len(each.mesh.faces) for each in surfaces)])
    whole = trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False)
    samples, sampled = trimesh.sample.sample_surface(whole, _SAMPLES, seed=0)[:2]
    tree = cKDTree(samples)

    def paint(points: np.ndarray) -> np.ndarray:
        faces, colors = sampled[tree.query(points)[1]], np.empty((len(points), 3))
        weights = np.nan_to_num(trimesh.triangles.points_to_barycentric(triangles[faces], points), nan=1).clip(0, 1)
        weights /= weights.sum(axis=1, keepdims=True)
        for each, start, end in zip(surfaces, starts, starts[1:], strict=False):
            own = (faces >= start) & (faces < end)
            colors[own] = each.at(faces[own] - start, weights[own])
        return colors

    return paint
