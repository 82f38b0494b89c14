"""Fit a few boxes and capsules round a link's surface, which collide far faster than its meshes would."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from simgen.physics.solids import Solid
from simgen.robots.importing.files import primitive
from simgen.robots.importing.poses import placed, pose, tidy
from simgen.robots.importing.source import Shape

MAX_POINTS = 2500
LEAST_HALF = 0.002  # m
WORTH_A_CUT = 0.8  # of a solid's volume, which its two pieces must come under
CAP_SINK = 0.6  # of its radius by which a capsule's cap is drawn in. The rim of a flat end then stands out a little.
INSIDE = 0.97  # the share of a surface that a capsule holds
ROUNDER = 0.85  # on a capsule's volume. At an equal one, a box's corners stand further out.
_CUTS = (0.2, 0.35, 0.5, 0.65, 0.8)


class _Fit(NamedTuple):
    volume: float
    shape: str
    size: np.ndarray
    pose: np.ndarray
    points: np.ndarray


def fitted(points: np.ndarray, most: int, square_to: np.ndarray | None = None) -> list[Solid]:
    """With `square_to`, a rotation, they are all boxes along its axes."""
    if len(points) < 4:
        return []
    fits = [_best(points[:: 1 + len(points) // MAX_POINTS], square_to)]
    while len(fits) < most:
        cuts = [_cut(fit, square_to) for fit in fits]
        gains = [WORTH_A_CUT * fit.volume - sum(p.volume for p in cut) for fit, cut in zip(fits, cuts, strict=True)]
        if max(gains) <= 0:
            break
        best = int(np.argmax(gains))
        fits[best : best + 1] = cuts[best]
    return [Solid.parse({"shape": fit.shape, "size": tidy(fit.size, 4), **placed(fit.pose)}) for fit in fits]


def box(low: np.ndarray, high: np.ndarray, frame: np.ndarray) -> Solid:
    """Between two corners that are given in `frame`."""
    half = np.maximum((high - low) / 2, LEAST_HALF)
    return Solid.parse({"shape": "box", "size": tidy(half, 5), **placed(frame @ pose((low + high) / 2))})


def shapes_of(solids: Iterable[Solid]) -> list[Shape]:
    shapes = ((primitive(each.shape, np.array([*each.size, 0, 0][:3])), pose(each.pos, each.quat)) for each in solids)
    return [shape.moved(at) for own, at in shapes for shape in own]


def _cut(fit: _Fit, square_to: np.ndarray | None) -> list[_Fit]:
    options = [[fit]]
    for along in (fit.points @ fit.pose[:3, :3]).T:
        for share in _CUTS:
            below = along < along.min() + share * np.ptp(along)
            if 8 < below.sum() < len(below) - 8:
                options.append([_best(fit.points[side], square_to) for side in (below, ~below)])
    return min(options, key=lambda pieces: sum(piece.volume for piece in pieces))


def _best(points: np.ndarray, square_to: np.ndarray | None) -> _Fit:
    if square_to is not None:
        return _fits(points, square_to)[0]
    axes = np.linalg.eigh(np.cov(points.T))[1]
    axes[:, 0] *= np.linalg.det(axes)
    return min([*_fits(points, np.eye(3)), *_fits(points, axes)], key=lambda fit: fit.volume)


def _fits(points: np.ndarray, axes: np.ndarray) -> list[_Fit]:
    """A box, and a capsule along its longest side."""
    local = points @ axes
    low, high = local.min(axis=0), local.max(axis=0)
    half, middle = np.maximum((high - low) / 2, LEAST_HALF), (low + high) / 2
    order = np.roll(np.arange(3), 2 - int(half.argmax()))
    radius = max(LEAST_HALF, np.quantile(np.linalg.norm((local - middle)[:, order[:2]], axis=1), INSIDE))
    length = max(LEAST_HALF, half.max() - CAP_SINK * radius)
    volume = ROUNDER * np.pi * radius**2 * (2 * length + 4 / 3 * radius)
    return [
        _Fit(8 * half.prod(), "box", half, pose(axes @ middle, axes), points),
        _Fit(volume, "capsule", np.array([radius, length]), pose(axes @ middle, axes[:, order]), points),
    ]
