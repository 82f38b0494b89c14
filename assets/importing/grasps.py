"""Find where a mesh can be pinched, and what it can hang by."""

from collections.abc import Iterator

import numpy as np
import trimesh
from scipy import ndimage

from simgen.assets.affordances import Area, Grasp, Rod
from simgen.assets.geometry.grid import Grid
from simgen.assets.geometry.voxels import heights
from simgen.assets.hollow import FACETS, LEVER_COST, RIM_COST

WIDEST = 0.14  # m that any parallel gripper opens
FINGER, REACH = 0.011, 0.04  # m: half a finger's width, and its length
SINKS = (0.024, 0.019, 0.014)  # m past the near end at which a hand may pinch, best first
PAD = (0.012, 0.008)  # m of pad behind and ahead of the point at which a hand pinches
TOUCH = 0.0015  # m within which a surface counts as touching the pad
CONE = 0.4  # rad between a pad and the surface, well inside the friction cone
LEVER = 0.03  # m off the centre of mass that are as bad as a rank of 1
THICKEST_RIM, RIM_ROOM = 0.015, 0.025  # m, and the room that a finger needs outside it
LEAST_EYE = 0.006  # m of radius
MOST_EACH_WAY = 8
_SAMPLES = 12_000
_UP = np.array([0.0, 0.0, 1.0])


def _level(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle), 0.0])


def _grasp(
    point: np.ndarray, approach: np.ndarray, across: np.ndarray, width: float, depth: float, rank: float
) -> Grasp:
    vectors = {"point": point, "approach": approach, "across": across}
    rounded = {key: (vector.round(4) + 0.0).tolist() for key, vector in vectors.items()}
    return Grasp(**rounded, width=round(width, 4), depth=round(depth, 4), rank=round(rank, 2))


def pinches(mesh: trimesh.Trimesh, center: np.ndarray, is_round: bool) -> list[Grasp]:
    """Across the outside: from above, from the sides and from below, where two faces are opposed."""
    points, faces = trimesh.sample.sample_surface(mesh, _SAMPLES, seed=0)[:2]
    normals = mesh.face_normals[faces]
    squared, _ = trimesh.bounds.oriented_bounds_2D(mesh.convex_hull.vertices[:, :2])
    yaws = np.arctan2(squared[0, 1], squared[0, 0]) + np.pi * np.arange(2 * FACETS) / FACETS
    ways = [(side * _UP, [_level(yaw) for yaw in yaws[:FACETS]]) for side in (-1, 1)]
    ways += [(_level(yaw), [_level(yaw + np.pi / 2), _UP]) for yaw in yaws[:: 2 if is_round else FACETS // 2]]
    found = []
    for approach, acrosses in ways:
        options = [each for across in acrosses for each in _pinches(points, normals, center, approach, across)]
        found += sorted(options, key=lambda grasp: grasp.rank)[: MOST_EACH_WAY if approach[2] < 0 else 2]
    return found


def _pinches(
    points: np.ndarray, normals: np.ndarray, center: np.ndarray, approach: np.ndarray, across: np.ndarray
) -> Iterator[Grasp]:
    axes = np.array([approach, across, np.cross(approach, across)])
    ahead, aside, along = axes @ (points - center).T
    for offset in (0, LEVER / 2, -LEVER / 2, LEVER, -LEVER, 2 * LEVER, -2 * LEVER):
        strip = np.abs(along - offset) < FINGER
        if strip.sum() < 20:
            continue
        near, depth = ahead[strip].min(), np.ptp(ahead[strip])
        # A skill goes in by half the depth that it is told, so a cap on a bottle is stated as a shallower thing.
        for stated in (depth, *(2 * sink for sink in SINKS[1:] if 2 * sink < depth)):
            sink = near + min(stated / 2, SINKS[0])
            between = strip & (ahead < sink + PAD[1])
            low, high = aside[between].min(), aside[between].max()
            slant = 0.0
            for side, end in ((-1, low), (1, high)):
                facing = normals[between & (ahead > sink - PAD[0]) & (np.abs(aside - end) < TOUCH)].sum(axis=0)
                slant = max(slant, np.arccos(np.clip(side * facing @ across / (np.linalg.norm(facing) or 1), -1, 1)))
            if high - low <= WIDEST and slant < CONE:
                middle = (low + high) / 2
                rank = np.hypot(offset, middle) / LEVER + 2 * slant / CONE + 2 * (high - low) / WIDEST
                grasp = _grasp(
                    center + np.array([near, middle, offset]) @ axes, approach, across, high - low, stated, rank
                )
                yield grasp if approach[2] else grasp.replace(tilts=(0.0,))
                break


def crossings(mesh: trimesh.Trimesh, origin: np.ndarray, direction: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distances at which a ray meets the surface, nearest first, and the faces' normals there."""
    first, u, v = mesh.triangles[:, 0], *(mesh.triangles[:, n] - mesh.triangles[:, 0] for n in (1, 2))
    start = origin + np.array([1.3e-7, 2.9e-7, 1.7e-7]) - first  # nudged off any edge
    with np.errstate(all="ignore"):
        scale = 1 / np.vecdot(u, np.cross(direction, v))
        b, c = scale * np.vecdot(start, np.cross(direction, v)), scale * (np.cross(start, u) @ direction)
        distances = scale * np.vecdot(v, np.cross(start, u))
        hit = np.flatnonzero((b >= 0) & (c >= 0) & (b + c <= 1) & (distances > 0))
    hit = hit[np.argsort(distances[hit])]
    return distances[hit], mesh.face_normals[hit]


def rim_pinches(mesh: trimesh.Trimesh, cavity: Area, has_others: bool) -> list[Grasp]:
    """One finger inside and one outside, wherever the wall is thin and no handle is in the way."""
    x, y, floor = cavity.center
    brim, reach = floor + cavity.height, min(0.6 * cavity.height, REACH / 2)
    found = []
    for angle in 2 * np.pi * np.arange(FACETS) / FACETS:
        way, middles, widths = _level(angle), [], []
        for z in (brim - 0.2 * reach, brim - reach):
            distances, normals = crossings(mesh, origin := np.array([x, y, z]), way)
            if len(distances) < 2 or (distances[2:] < distances[1] + RIM_ROOM).any() or abs(normals[0, 2]) > 0.95:
                break
            middles.append(origin + distances[:2].mean() * way)
            widths.append((distances[1] - distances[0]) * abs(normals[0] @ way))
            outwards = way if cavity.round else trimesh.unitize(-normals[0] * (1, 1, 0))
        if len(widths) < 2 or max(widths) > THICKEST_RIM:
            continue
        lean = np.arctan2((middles[0] - middles[1]) @ outwards, 0.8 * reach)
        approach, across = -np.sin(lean) * outwards - np.cos(lean) * _UP, np.cos(lean) * outwards - np.sin(lean) * _UP
        point = middles[0] - approach * 0.2 * reach / np.cos(lean)
        found.append((np.linalg.norm((point - mesh.center_mass)[:2]), (point, approach, across, max(widths))))
    shortest, depth = min((lever for lever, _ in found), default=1), cavity.height
    return [
        _grasp(*where, depth, RIM_COST * has_others + LEVER_COST * (lever / shortest - 1)) for lever, where in found
    ]


def eye_of(mesh: trimesh.Trimesh) -> Rod | None:
    """The way through the widest hole that shows from the side, such as a handle's."""
    best, eye = LEAST_EYE, None
    for angle in np.pi * np.arange(FACETS) / FACETS:
        axes = np.array([_level(angle), _UP, _level(angle - np.pi / 2)])
        turned = trimesh.Trimesh(mesh.vertices @ axes.T, mesh.faces, process=False)
        grid = Grid.around(turned.bounds, turned.scale / 96, least=4)
        depths = heights(turned, grid)
        solid = np.isfinite(depths)
        room = ndimage.distance_transform_edt(ndimage.binary_fill_holes(solid) & ~solid, grid.pitch[:2])
        if room.max() > best:
            i, j = np.rint(np.argwhere(room > 0.95 * room.max()).mean(axis=0)).astype(int)
            # The handle's own plane is that of the outermost vertex on the hole's side.
            outermost = turned.vertices[(turned.vertices[:, 0] * np.sign(i - grid.shape[0] / 2)).argmax()]
            ends = [
                np.array([grid.axis(0)[i], grid.axis(1)[j], outermost[2] + side]) @ axes for side in (0.005, -0.005)
            ]
            best, eye = room.max(), Rod(start=tuple(ends[0].round(4)), end=tuple(ends[1].round(4)))
    return eye
