"""Find where each view was taken from, in the upright frame of the first.

Every view is upright already, which leaves a turn about z and a slide. Views from different sides share little surface,
so a pose is judged less by overlap than by whether either camera saw through what the other saw.
"""

import numpy as np
import open3d as o3d
import trimesh
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from simgen.assets.reconstruction.views import View, cloud_of

TURNS, FINALISTS, SEARCH_POINTS = 36, 4, 400
SETTLINGS, FINE_POINTS = 2, 4000
NUDGES, ARM = (0.003, 0.0015, 0.0007), 0.05  # m by which a pose is moved in turn, and at which a turn counts as that
AGREE = 0.004  # m, within which two depths are of one surface
NORMAL_LENGTH = 0.015  # m that a unit of difference between normals counts for, so that a wall's two sides never match
REACHES = (0.025, 0.015, 0.01, 0.007, 0.007)  # m, within which points are matched, in turn
# What a pose pays for the share of points that were seen through, for those that are hidden where they should show, for
# a difference of colour, and for repeating an earlier view's side, which decides only where the shape is symmetric.
_THROUGH, _HIDDEN, _COLOR, _REPEAT = 12.0, 0.5, 3.0, 0.03
_LEEWAY = 0.02  # by which a finer fit may raise that cost


def slide(angle: float, shift: np.ndarray) -> np.ndarray:
    matrix = trimesh.transformations.rotation_matrix(angle, [0, 0, 1])
    matrix[: len(shift), 3] = shift
    return matrix


def register(views: list[View]) -> list[View]:
    """The first stays. Each of the rest is placed against those before it, and then once more against all."""
    placed = views[:1]
    for view in views[1:]:
        placed.append(_placed(view, placed))
    for index in range(1, len(views)) if len(views) > 2 else ():
        others = placed[:index] + placed[index + 1 :]
        options = [placed[index], *([_placed(placed[index], others)] if index == 1 else [])]
        placed[index] = min((_polished(each, others) for each in options), key=lambda each: _cost(each, others))
    for index in [*range(1, len(views))] * SETTLINGS:
        placed[index] = _settled(placed[index], placed[:index] + placed[index + 1 :])
    return placed


def _settled(view: View, others: list[View]) -> View:
    """The last fraction of a millimetre, which many points tell better than the cost's few."""
    free = [2, 3, 4] if view.tabled and others[0].tabled else list(range(6))
    return _no_worse(view.moved(_aligned(view, np.eye(4), _tree(others, 1), free, fine=True)), view, others)


def _no_worse(moved: View, view: View, others: list[View]) -> View:
    """A round thing leaves its turn free, and that must not undo what the colours or a handle decided."""
    return moved if _cost(moved, others) < _cost(view, others) + _LEEWAY else view


def _tree(views: list[View], every: int) -> cKDTree:
    return cKDTree(np.concatenate([np.hstack([view.points, NORMAL_LENGTH * view.normals])[::every] for view in views]))


def _some(view: View, count: int = SEARCH_POINTS) -> slice:
    return slice(None, None, max(1, len(view.points) // count))


def _top(points: np.ndarray, share: float) -> np.ndarray:
    """The middle of the upper part's outline, and its height. A view from above sees all of that."""
    upper = points[points[:, 2] >= np.quantile(points[:, 2], 0.999) - share * np.ptp(points[:, 2]), :2]
    return np.append(np.quantile(upper, [0.003, 0.997], axis=0).mean(axis=0), np.quantile(points[:, 2], 0.995))


def _placed(view: View, others: list[View]) -> View:
    points, tree = np.concatenate([each.points for each in others]), _tree(others, 2 * len(others))
    level, options = view.tabled and others[0].tabled, []
    tops, slides = {share: _top(points, share) for share in (0.12, 1.0)}, [3, 4] if level else [3, 4, 5]
    for angle in 2 * np.pi * np.arange(TURNS) / TURNS:
        turned = view.moved(slide(angle, np.zeros(3)))
        starts = [slide(0, (top - _top(turned.points, share))[: len(slides)]) for share, top in tops.items()]
        start = min(starts, key=lambda each: _cost(turned.moved(each), others))
        moved = turned.moved(_aligned(turned, start, tree, slides))
        options.append((_cost(moved, others), moved))
    costs = np.array([cost for cost, _ in options])
    dips = np.flatnonzero(costs <= np.minimum(np.roll(costs, 1), np.roll(costs, -1)))
    finalists = []
    for _, option in (options[index] for index in dips[np.argsort(costs[dips])[:FINALISTS]]):
        both = (option, option.moved(_aligned(option, np.eye(4), tree, [2, *slides] if level else list(range(6)))))
        finalists.append(_polished(min(both, key=lambda each: _cost(each, others)), others))
    return min(finalists, key=lambda each: _cost(each, others))


def _polished(view: View, others: list[View]) -> View:
    """A compass search on the cost itself, which knows of empty space as matching points cannot."""
    middle, cost = _top(view.points, 0.12) * (1, 1, 0), _cost(view, others)
    for size in NUDGES:
        moves = [slide(0, sign * size * axis) for axis in np.eye(3)[: 2 if view.tabled else 3] for sign in (1, -1)]
        moves += [slide(0, middle) @ slide(sign * size / ARM, np.zeros(2)) @ slide(0, -middle) for sign in (1, -1)]
        for move in moves * 2:
            while (lower := _cost(moved := view.moved(move), others)) < cost:
                view, cost = moved, lower
    return view


def _aligned(view: View, matrix: np.ndarray, tree: cKDTree, free: list[int], fine: bool = False) -> np.ndarray:
    """Point-to-plane steps. `free` picks among the turns about x, y and z and the slides along them."""
    some = _some(view, FINE_POINTS if fine else SEARCH_POINTS)
    own = (view.points[some], view.normals[some])
    for reach in (AGREE,) * 3 if fine else REACHES:
        points, normals = trimesh.transform_points(own[0], matrix), own[1] @ matrix[:3, :3].T
        distances, nearest = tree.query(np.hstack([points, NORMAL_LENGTH * normals]), distance_upper_bound=reach)
        if (matched := np.isfinite(distances)).sum() < 10:
            break
        points, (targets, across) = points[matched], np.split(tree.data[nearest[matched]], 2, axis=1)
        across, middle = across / NORMAL_LENGTH, points.mean(axis=0)
        # A top is seen whole from both, so its outline counts too.
        tops = np.repeat(np.flatnonzero((across[:, 2] > 0.8) & (not fine)), 2)
        across = np.concatenate([across, np.tile(np.eye(3)[:2], (len(tops) // 2, 1))])
        points, targets = (np.concatenate([each, each[tops]]) for each in (points, targets))
        rows = np.hstack([np.cross(points - middle, across), across])[:, free]
        damping = len(rows) * np.diag(np.array([2e-5, 2e-5, 2e-6, 5e-3, 5e-3, 5e-3])[free])
        step = np.zeros(6)
        step[free] = np.linalg.solve(rows.T @ rows + damping, rows.T @ np.vecdot(targets - points, across))
        change = np.eye(4)
        change[:3, :3] = Rotation.from_rotvec(step[:3]).as_matrix()
        change[:3, 3] = middle + step[3:] - change[:3, :3] @ middle
        matrix = change @ matrix
    return matrix


def _cost(view: View, others: list[View]) -> float:
    cost = np.mean([_disagreement(*pair) for other in others for pair in ((view, other), (other, view))])
    middle = view.sketch[0].mean(axis=0)
    ways = trimesh.unitize([(each.pose[:3, 3] - middle)[:2] for each in (view, *others)])
    return float(cost + _REPEAT * (ways[1:] @ ways[0]).max())


def _disagreement(view: View, witness: View) -> float:
    points, normals, colors = view.sketch
    pixels, depth, within = witness.look_up(points)
    through = (within * ((witness.emptiness[pixels] - depth) / AGREE - 0.5).clip(0, 1)).mean()
    facing = witness.facing(points, normals)
    shows = within & (facing > 0.3)
    if shows.sum() < 10:
        return _THROUGH * through + _HIDDEN
    gaps = np.abs(depth - witness.depth[pixels]) * facing / AGREE
    cost = _THROUGH * through + _HIDDEN * np.minimum(gaps[shows], 1).mean()
    if view.color is not None and witness.color is not None and (same := shows & (gaps < 1)).any():
        cost += _COLOR * np.abs(colors[same] - witness.color[pixels][same]).mean()
    return float(cost)


def refined(view: View, mesh: trimesh.Trimesh, others: list[View]) -> View:
    """Moved onto the side of a completed shape that faces it, by Open3D's robust point-to-plane ICP."""
    points, faces = trimesh.sample.sample_surface(mesh, 40_000, seed=0)[:2]
    front = view.facing(points, mesh.face_normals[faces]) > 0
    pipeline = o3d.pipelines.registration
    source, target = (
        cloud_of(view.points[_some(view, FINE_POINTS)]),
        cloud_of(points[front], mesh.face_normals[faces[front]]),
    )
    method = pipeline.TransformationEstimationPointToPlane(pipeline.TukeyLoss(AGREE))
    limit = pipeline.ICPConvergenceCriteria(max_iteration=6)
    matrix = np.array(pipeline.registration_icp(source, target, 2 * AGREE, np.eye(4), method, limit).transformation)
    if view.tabled:  # which is known far better than any shape
        angle, middle = np.arctan2(matrix[1, 0], matrix[0, 0]), view.points.mean(axis=0)
        matrix = slide(angle, (matrix[:3] @ (*middle, 1) - slide(angle, np.zeros(2))[:3, :3] @ middle)[:2])
    return _no_worse(view.moved(matrix), view, others)
