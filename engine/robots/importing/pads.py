"""A finger as boxes, one of which is a flat pad. Meshes of fingers touch at single points, and let things twist."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from simgen.physics.solids import Solid
from simgen.robots.importing.poses import moved
from simgen.robots.importing.solids import LEAST_HALF, box


class Pad(NamedTuple):
    """`face` is the middle of its gripping side and `tip` that side's far end, in its body's frame."""

    body: str
    side: float
    face: np.ndarray
    tip: np.ndarray
    solids: list[Solid]
    length: float


def pad_on(body: str, side: float, points: np.ndarray, at: np.ndarray, longest: float) -> Pad:
    """A box on the inside of the fingertip, and two behind it for the rest, which stand back from its face."""
    own, frame = moved(at, points) * (1, side, 1), np.linalg.inv(at)
    top, bottom = own[:, 2].max(), own[:, 2].min()
    length = min(longest, 0.6 * (top - bottom))
    edges = np.linspace(top - length, top, 6)
    slices = [own[(own[:, 2] >= low) & (own[:, 2] <= high)] for low, high in pairwise(edges)]
    slices = [each for each in slices if len(each)]
    face = float(np.median([each[:, 1].min() for each in slices]))
    low = np.median([each.min(axis=0) for each in slices], axis=0)
    high = np.median([each.max(axis=0) for each in slices], axis=0)
    corners = [((low[0], face, top - length), (high[0], max(high[1], face + 2 * LEAST_HALF), top))]
    for start, end in ((bottom, (bottom + top - length) / 2), ((bottom + top - length) / 2, top - length)):
        if len(part := own[(own[:, 2] >= start) & (own[:, 2] <= end)]) > 3:
            inner = max(part[:, 1].min(), face + (0.001 if start > bottom else -np.inf))
            outer = max(part[:, 1].max(), inner + 2 * LEAST_HALF)
            corners.append(((part[:, 0].min(), inner, start), (part[:, 0].max(), outer, end)))
    solids = [box(a, b, frame) for a, b in np.sort(np.array(corners) * (1, side, 1), axis=1)]
    middle = np.array([(low[0] + high[0]) / 2, side * face, top - length / 2])
    return Pad(body, side, moved(frame, middle), moved(frame, middle + np.array([0, 0, length / 2])), solids, length)
