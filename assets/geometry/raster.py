"""Which pixels each triangle covers. Voxels, height maps, depth images and baked textures all start from this."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

_BATCH = 2_000_000  # candidate pixels at a time, which bounds the memory
_NUDGE = (1.37e-5, 2.11e-5)  # pixels: no centre then lies exactly on an edge, where it would count twice


class Fragments(NamedTuple):
    """Pixel (`i`, `j`) lies in `face`, at the barycentric `weights`. `winding` is 1 for anticlockwise, or -1."""

    i: np.ndarray
    j: np.ndarray
    face: np.ndarray
    weights: np.ndarray
    winding: np.ndarray

    def blend(self, corners: np.ndarray) -> np.ndarray:
        """Interpolate values of shape (faces, 3, ...)."""
        return np.einsum("nc,nc...->n...", self.weights, corners[self.face])


def rasterize(triangles: np.ndarray, shape: tuple[int, ...]) -> Iterator[Fragments]:
    """`triangles` has shape (faces, 3, 2), in pixels, whose centres are at whole numbers."""
    corners = triangles + _NUDGE
    first = np.maximum(np.ceil(corners.min(axis=1)), 0).astype(np.int64)
    last = np.minimum(np.floor(corners.max(axis=1)), np.array(shape[:2]) - 1).astype(np.int64)
    spans = np.maximum(last - first + 1, 0)
    u, v = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    area = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
    counts = np.where(np.abs(area) > 1e-12, spans.prod(axis=1), 0)
    batches = np.cumsum(counts) // _BATCH
    for faces in np.split(np.arange(len(counts)), np.flatnonzero(np.diff(batches)) + 1):
        face = np.repeat(faces, counts[faces])
        within = np.arange(len(face)) - np.repeat(np.cumsum(counts[faces]) - counts[faces], counts[faces])
        i, j = first[face, 0] + within // spans[face, 1], first[face, 1] + within % spans[face, 1]
        x, y = i - corners[face, 0, 0], j - corners[face, 0, 1]
        b, c = (x * v[face, 1] - y * v[face, 0]) / area[face], (y * u[face, 0] - x * u[face, 1]) / area[face]
        hit = (b >= 0) & (c >= 0) & (b + c <= 1)
        b, c, face = b[hit], c[hit], face[hit]
        yield Fragments(i[hit], j[hit], face, np.column_stack([1 - b - c, b, c]), np.sign(area[face]).astype(np.int8))
