"""Complete what was seen with the shape model, and then bend the result back onto what was seen."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import trimesh
from scipy import linalg, ndimage, sparse

from simgen.assets.geometry.grid import Grid
from simgen.assets.geometry.voxels import surface
from simgen.assets.reconstruction.registration import AGREE, slide
from simgen.assets.reconstruction.views import View
from simgen.assets.shapes import fields
from simgen.assets.shapes.fields import BODY, HOLLOW, SIDE, SOFTNESS, cube, from_unit, to_unit
from simgen.assets.shapes.inference import Knowledge, draw_codes
from simgen.assets.shapes.model import ShapeModel

FIT_POINTS, DRAWS, STEPS = 1500, 6, 14
WORTH = 4e4  # the precision of all the points together, in the fields' units: 100 looks, each good to 0.05
UNLEARNED = 1.0  # the cost of a plain fit beyond its misses, since it knows less than a draw of what was not seen
SIZE_NOISE = 3.0  # of a code. It is loose, since a real thing may be of any size.
OFFSET = 0.06  # of the unit cube: a point this far along a normal says which side is out
INSIDE_SHARE = 0.02  # of the points, which must lie in a hollow for there to be one
AIR = 0.008  # m off a point, where that is judged
BLURS = (0.014, 0.006, 0.003, 0.003)  # m, over which what the model missed is spread, in turn
SKIN = 0.0012  # m to either side of a point, at which its distance is taken as known
MARGIN = 0.002  # m by which a camera must have seen past a cell to carve it


class Seen(NamedTuple):
    """All the views' points. Those that are `inner` lie in a hollow."""

    points: np.ndarray
    normals: np.ndarray
    inner: np.ndarray

    @classmethod
    def of(cls, views: Sequence[View]) -> "Seen":
        points, normals = (np.concatenate([getattr(view, name) for view in views]) for name in ("points", "normals"))
        inner = _enclosed(points, normals)
        return cls(points, normals, inner & (inner.mean() > INSIDE_SHARE))

    def turned(self, angle: float) -> "Seen":
        turn = slide(angle, np.zeros(2))[:3, :3].T
        return Seen(self.points @ turn, self.normals @ turn, self.inner)


class Guess(NamedTuple):
    """The model's fields over `bounds`, in the frame that is turned by `angle`. Lower `cost` is better."""

    cost: float
    angle: float
    bounds: np.ndarray
    fields: np.ndarray


def _enclosed(points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """Whether the air just off each point has something higher on every side."""
    grid = Grid.around(np.array([points.min(axis=0), points.max(axis=0)]), 0.002, most=96, least=4, margin=4)
    top = np.zeros(grid.shape[:2])
    np.maximum.at(top, tuple(np.rint(grid.index(points))[:, :2].astype(int).T), points[:, 2])
    top, walls = ndimage.maximum_filter(top, 2), []
    for angle in (0, 45):
        wide = np.pad(top, max(top.shape) // 2)
        turned = ndimage.rotate(wide, angle, reshape=False, order=0)
        for axis, way in product((0, 1), (1, -1)):
            highest = np.flip(
                np.maximum.accumulate(np.flip(turned, axis) if way < 0 else turned, axis), () if way > 0 else axis
            )
            back = ndimage.rotate(highest, -angle, reshape=False, order=0)[max(top.shape) // 2 :, max(top.shape) // 2 :]
            walls.append(back[: top.shape[0], : top.shape[1]])
    air = points + AIR * normals * (1, 1, 0)
    cells = np.rint(grid.index(air))[:, :2].astype(int).clip(0, np.array(top.shape) - 1)
    brim = np.min(walls, axis=0)[tuple(cells.T)]
    # A wall counts right up to its rim, and a level face only if it lies well below that.
    inner = brim > points[:, 2] + np.where(np.abs(normals[:, 2]) < 0.7, 0, AGREE)
    inner &= top[tuple(cells.T)] < points[:, 2] + AIR  # and is open to the sky
    return inner & (
        np.quantile((brim - points[:, 2])[inner], 0.9) > 0.15 * points[:, 2].max() if inner.any() else False
    )


def frames(seen: Seen, views: Sequence[View], only: float | None = None) -> Iterator[tuple[float, np.ndarray]]:
    """The turns in which the model may know it, each with a box: that of the points, or of them and their mirror."""
    outline = seen.points[:, :2]
    squared, _ = trimesh.bounds.oriented_bounds_2D(outline[::4])
    upper = outline[seen.points[:, 2] > 0.88 * seen.points[:, 2].max()]
    middle = np.quantile(upper, [0.003, 0.997], axis=0).mean(axis=0)
    reach = np.linalg.norm(outline - middle, axis=1)
    handle = outline[reach > 0.97 * np.quantile(reach, 0.999)][0] - middle
    angles = (*(np.arctan2(squared[1, 0], squared[0, 0]) + np.pi / 2 * np.arange(4)), -np.arctan2(*handle[::-1]))
    for angle in angles if only is None else [only]:
        turn = slide(angle, np.zeros(2))[:2, :2]
        bounds = np.quantile(seen.turned(angle).points, [0.001, 0.999], axis=0)
        bounds[0, 2] = 0
        yield angle, bounds
        ways, wider = trimesh.unitize([turn @ (view.pose[:2, 3] - middle) for view in views]), bounds.copy()
        for end, sign in ((0, -1), (1, 1)):
            mirrored = 2 * turn @ middle - bounds[1 - end, :2]
            hidden = ((sign * ways).max(axis=0) < -0.1) & (sign * (mirrored - bounds[end, :2]) > AGREE)
            wider[end, :2] = np.where(hidden, mirrored, bounds[end, :2])
        if (wider != bounds).any():
            yield angle, wider


def guess(
    model: ShapeModel,
    seen: Seen,
    views: Sequence[View],
    angle: float,
    bounds: np.ndarray,
    kind: str | None,
    random: np.random.Generator,
) -> Guess:
    """The best of a few draws from the model's posterior, in one frame.

    Of a thing that is like nothing it learned, each draw is some other thing. A plain fit of the code then serves.
    """
    codec, size = model.codec, np.maximum(bounds[1] - bounds[0], AGREE)
    bounds = np.array([bounds[0], bounds[0] + size])
    points, normals, inner = (each[:: max(1, len(each) // FIT_POINTS)] for each in seen.turned(angle))
    unit, outwards = to_unit(points, bounds), trimesh.unitize(normals * size)
    blocks, pulls = [], []
    for channel, own, sign in ((BODY, ~inner, 1), (HOLLOW, inner, -1)):
        where = np.concatenate([unit[own], unit[own] + OFFSET * outwards[own]])
        values = np.repeat([0, sign * np.tanh(OFFSET / SOFTNESS)], own.sum())
        if not own.any():  # No hollow was seen, so there is none.
            where, values = random.uniform(-1, 1, (FIT_POINTS, 3)), np.ones(FIT_POINTS)
        reader = _reader(where)
        rows = (reader @ codec.by_cell[channel]).astype(float)
        blocks.append(WORTH / (2 * len(unit)) * rows.T @ rows)
        pulls.append(WORTH / (2 * len(unit)) * (values - reader @ codec.mean[channel].numpy()) @ rows)
    precision = linalg.block_diag(*blocks, np.eye(3) / SIZE_NOISE**2)
    known = Knowledge.of(precision, np.concatenate([*pulls, codec.encode_size(size) / SIZE_NOISE**2]))
    cells = from_unit(cube().centers(), bounds) @ slide(angle, np.zeros(2))[:3, :3]
    empty = np.max([view.clearance(cells) for view in views], axis=0) > AGREE
    metres, options = SOFTNESS / np.linalg.norm(2 * outwards / size, axis=1), []
    draws = [(code, 0.0) for code in draw_codes(model, known, DRAWS, random, kind, steps=STEPS)]
    for code, cost in (*draws, (known.plain_fit(), UNLEARNED)):
        drawn = codec.decode(code)[0]
        drawn[HOLLOW] = drawn[HOLLOW] if inner.any() else 1
        solid = np.maximum(drawn[BODY], -drawn[HOLLOW]) < 0
        misses = np.abs(np.where(inner, *(cube().sample(drawn[channel], unit) for channel in (HOLLOW, BODY)))) * metres
        cost += misses.mean() / AGREE + 5 * (solid & empty).sum() / max(1, solid.sum())
        options.append(Guess(cost, angle, bounds, drawn))
    return min(options, key=lambda option: option.cost)


def _reader(points: np.ndarray) -> sparse.csr_array:
    """The matrix that interpolates a field's cells at points of the unit cube."""
    index = cube().index(points).clip(0, SIDE - 1.001)
    corners = index.astype(int)[:, None] + list(product((0, 1), repeat=3))
    weights = (1 - np.abs(corners - index[:, None])).prod(axis=2).astype(np.float32)
    cells = corners @ (SIDE**2, SIDE, 1)
    return sparse.csr_array((weights.ravel(), cells.ravel(), 8 * np.arange(len(points) + 1)), (len(points), SIDE**3))


def fitted(best: Guess, seen: Seen, views: Sequence[View], blurs: Sequence[float] = BLURS) -> trimesh.Trimesh:
    """The guess's surface, drawn through the points, and without what a camera saw through."""
    points, normals, inner = seen.turned(best.angle)
    grid = Grid.around(np.add(best.bounds, [[-AGREE], [AGREE]]), fields.PITCH, most=112)
    distances, turn = fields.in_metres(best.fields, best.bounds, grid), slide(best.angle, np.zeros(2))
    for channel, own, sign in ((BODY, ~inner, 1), (HOLLOW, inner, -1)):
        where = np.concatenate([points[own] + side * SKIN * normals[own] for side in (-1, 0, 1)])
        wanted = np.repeat(sign * SKIN * np.array([-1, 0, 1]), own.sum())
        cells = np.ravel_multi_index(tuple(np.rint(grid.index(where)).astype(int).T), grid.shape, mode="clip")
        counts = np.bincount(cells, minlength=np.prod(grid.shape)).reshape(grid.shape).astype(np.float32)
        for blur in blurs if own.any() else ():
            misses = np.bincount(cells, wanted - grid.sample(distances[channel], where), counts.size).reshape(
                grid.shape
            )
            total, weight = (_blurred(each, blur, grid) for each in (misses, counts))
            distances[channel] += total / (weight + 0.03 * np.median(weight.flat[cells]))
    solid = fields.solid_of(distances, grid)
    near = solid < MARGIN
    centers = grid.centers()[near] @ turn[:3, :3]
    solid[near] = np.maximum(
        solid[near], np.max([view.clearance(centers) for view in views], axis=0).clip(-1, 2 * MARGIN) - MARGIN
    )
    return surface(np.maximum(solid, -grid.axis(2)), grid).apply_transform(turn.T)


def _blurred(values: np.ndarray, blur: float, grid: Grid) -> np.ndarray:
    """A Gaussian blur as three matrix products, which for a wide one is far faster than filtering."""
    values = values.astype(np.float32)
    for axis in range(3):
        kernel = np.exp(-0.5 * ((grid.axis(axis)[:, None] - grid.axis(axis)) / blur) ** 2)
        values = np.tensordot(values, np.where(kernel > 1e-4, kernel, 0).astype(np.float32), axes=(0, 0))
    return values
