"""From views to an asset: register, complete, refine the poses against the completed shape, and colour it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import trimesh
from scipy import ndimage
from scipy.spatial import cKDTree

from simgen.assets.asset import Asset
from simgen.assets.geometry.painted import UNPAINTED, Paint
from simgen.assets.importing.assembly import assemble, light_mesh, origin_of
from simgen.assets.importing.frame import Corrections, scaling
from simgen.assets.reconstruction.completion import BLURS, Seen, fitted, frames, guess
from simgen.assets.reconstruction.registration import AGREE, refined, register, slide
from simgen.assets.reconstruction.views import View
from simgen.assets.shapes.generation import largest_piece
from simgen.assets.shapes.model import ShapeModel
from simgen.core.seeding import rng
from simgen.physics.solids import Rgba

ROUNDS = 1  # of refining the poses
OUTLINE = 3  # pixels, whose colours are partly the background's. A JPEG smears them that far.
MOST_MISS = 0.002  # m by which the surface may miss a view's points on average, or it is called a poor fit


class Reconstruction(NamedTuple):
    """`views` are posed in the asset's frame. `misses` has each one's distances from the surface, in metres."""

    asset: Asset
    views: list[View]
    misses: list[np.ndarray]


def reconstruct(
    name: str, views: list[View], model: ShapeModel, kind: str | None, said: Corrections, seed: int, notes: list[str]
) -> Reconstruction:
    views = _grounded(register(views))
    if not all(view.tabled for view in views):
        notes.append("No table was seen, so which way is up was worked out from the object's faces.")
    seen = Seen.of(views)
    options = (
        guess(model, seen, views, *frame, kind, rng(seed, "complete", n)) for n, frame in enumerate(frames(seen, views))
    )
    best = min(options, key=lambda option: option.cost)
    for turn in range(ROUNDS * (len(views) > 1)):
        rough = fitted(best, seen, views, BLURS[:1])
        for index, view in enumerate(views):
            views[index] = refined(view, rough, views[:index] + views[index + 1 :])
        views = _grounded(views)
        seen = Seen.of(views)
        boxes = [box for angle, box in frames(seen, views, best.angle)]
        bounds = min(boxes, key=lambda box: np.abs(box - best.bounds).sum())
        best = guess(model, seen, views, best.angle, bounds, kind, rng(seed, "complete again", turn))
    mesh = light_mesh(largest_piece(fitted(best, seen, views)))
    # Back to the first view's own azimuth, which refining may have moved a little.
    azimuth = np.arctan2(*(views[0].pose[1::-1, 3] - views[0].points.mean(axis=0)[1::-1]))
    matrix = slide(0, -origin_of(mesh.apply_transform(slide(-azimuth, np.zeros(2))))) @ slide(-azimuth, np.zeros(2))
    mesh, views = mesh.apply_translation(matrix[:3, 3]), [view.moved(matrix) for view in views]
    tree = cKDTree((samples := trimesh.sample.sample_surface(mesh, 60_000, seed=0))[0])
    normals, misses = mesh.face_normals[samples[1]], []
    for view in views:
        distances, nearest = tree.query(view.points)
        misses.append(
            np.where(
                distances < AGREE, np.abs(np.vecdot(view.points - tree.data[nearest], normals[nearest])), distances
            )
        )
    paint = _best_view_paint(views, tree, normals)
    if said.size:
        resize = scaling(mesh.extents, said, True, None, notes, turning=False)
        mesh.apply_transform(resize)
        views = [view.scaled(float(np.cbrt(np.linalg.det(resize)))) for view in views]
        paint = _stretched(paint, np.diag(resize)[:3])
    return Reconstruction(assemble(name, mesh, paint, said.mass, notes), views, misses)


def to_one_height(views: list[View], height: float | None = None) -> list[View]:
    """For depth that was guessed from photographs, in which no two views agree on the scale."""
    heights = [float(np.quantile(view.points[:, 2], 0.995)) for view in views]
    return [view.scaled((height or float(np.median(heights))) / own) for view, own in zip(views, heights, strict=True)]


def _grounded(views: list[View]) -> list[View]:
    """With no table in the first view, the lowest point that any saw is taken to be on it."""
    lowest = 0.0 if views[0].tabled else min(np.quantile(view.points[:, 2], 0.001) for view in views)
    return [view.moved(slide(0, np.array([0, 0, -lowest]))) for view in views]


def _stretched(paint: Rgba | Paint, factors: np.ndarray) -> Rgba | Paint:
    return (lambda points: paint(points / factors)) if callable(paint) else paint


def _best_view_paint(views: Sequence[View], surface: cKDTree, normals: np.ndarray) -> Rgba | Paint:
    """Each place takes its colour from the one view that sees it best. An average would blur every small misfit."""
    views = [view for view in views if view.color is not None]
    if not views:
        return UNPAINTED
    sure = [ndimage.binary_erosion(ndimage.binary_closing(view.seen), iterations=OUTLINE) for view in views]
    inner = np.concatenate([inside[view.look_up(view.points)[0]] for view, inside in zip(views, sure, strict=True)])
    inner |= not inner.any()
    tree = cKDTree(np.concatenate([view.points for view in views])[inner])
    seen_colors = np.concatenate([view.own[2] for view in views])[inner]

    def paint(points: np.ndarray) -> np.ndarray:
        facing, colors, best = normals[surface.query(points)[1]], np.empty((len(points), 3)), np.zeros(len(points))
        for view, inside in zip(views, sure, strict=True):
            assert view.color is not None
            pixels, depth, within = view.look_up(points)
            shows = within & inside[pixels] & (np.abs(depth - view.depth[pixels]) < 2 * AGREE)
            detail = shows * view.facing(points, facing) * (view.pinhole.fx / depth) ** 2  # pixels to a square metre
            better = detail > best
            colors[better], best[better] = view.color[pixels][better], detail[better]
        colors[best == 0] = seen_colors[tree.query(points[best == 0], eps=0.3)[1]]
        return colors

    return paint
