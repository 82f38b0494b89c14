"""How far apart shapes are, and the training shape that is nearest to some points."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import open3d as o3d
import trimesh
from scipy.spatial import cKDTree

from simgen.assets.geometry.grid import Grid
from simgen.assets.importing.repair import repaired
from simgen.assets.meshes import join
from simgen.assets.shapes import corpus
from simgen.assets.shapes.fields import from_unit, to_unit
from simgen.assets.shapes.model import ModelCard

SAMPLES = 6000
SKETCH, SHORTLIST = 400, 12  # points of each training shape, and the shapes that are then compared in full


def distances(points: np.ndarray, mesh: trimesh.Trimesh) -> np.ndarray:
    scene = o3d.t.geometry.RaycastingScene(nthreads=1)
    scene.add_triangles(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32))
    return scene.compute_distance(np.array(points, np.float32, order="C"), nthreads=1).numpy()


def sampled(mesh: trimesh.Trimesh, count: int = SAMPLES) -> np.ndarray:
    return trimesh.sample.sample_surface(mesh, count, seed=0)[0]


def chamfer(first: trimesh.Trimesh, second: trimesh.Trimesh) -> float:
    """The mean distance from each surface to the other, averaged over the two ways."""
    return float(distances(sampled(first), second).mean() + distances(sampled(second), first).mean()) / 2


def outer(mesh: trimesh.Trimesh) -> trimesh.Trimesh:
    """A family's overlapping shells as one solid. Open ones, such as labels, lie on it already."""
    shells = mesh.split(only_watertight=False, repair=False)
    closed = [each for each in shells if each.is_watertight]
    open_ones = [each for each in shells if not each.is_watertight]
    return join([repaired(join(closed), (), []), *open_ones] if closed else shells)


class TrainingSet:
    """The shapes that a model of simgen's own families learned from, built again from its seed."""

    def __init__(self, card: ModelCard) -> None:
        self.sources = [
            corpus.Source(each.name, each.words, outer(each.mesh), each.round)
            for each in corpus.parametric_sources(card.seed)
        ]
        self.examples = corpus.examples(self.sources, card.shapes, card.seed)
        self.names = np.array([example.source.name for example in self.examples])
        self.sizes = np.array([np.diff(example.bounds, axis=0)[0] for example in self.examples])

    @cached_property
    def sketches(self) -> np.ndarray:
        """Points of each, in its unit cube."""
        return np.array([to_unit(e.bent(e.source.outline[:SKETCH]), e.bounds) for e in self.examples], np.float32)

    def nearest(self, mesh: trimesh.Trimesh) -> tuple[corpus.Example, float]:
        """To a whole shape in the model's own frame, as they stand, with the Chamfer distance between them."""
        misfits = np.abs(self.sizes - mesh.extents).sum(axis=1) / 6
        near = np.argsort(misfits)[: 30 * SHORTLIST]
        points = sampled(mesh) - mesh.bounds.mean(axis=0)
        rough = cKDTree(points).query(self.sketches[near] * self.sizes[near, None] / 2)[0].mean(axis=1)
        found = []
        for index in near[np.argsort(rough + misfits[near])[:SHORTLIST]]:
            other = self.examples[index].mesh()
            found.append(
                (chamfer(mesh, other.apply_translation(mesh.bounds.mean(axis=0) - other.bounds.mean(axis=0))), index)
            )
        return self.examples[min(found)[1]], min(found)[0]

    def nearest_in_form(self, mesh: trimesh.Trimesh, name: str) -> corpus.Example:
        """Among those of that name, with each stretched to the same box."""
        kin, tree = np.flatnonzero(self.names == name), cKDTree(to_unit(sampled(mesh, 5 * SAMPLES), mesh.bounds))
        return self.examples[kin[tree.query(self.sketches[kin])[0].mean(axis=1).argmin()]]

    def retrieve(self, points: np.ndarray, frames: Sequence[tuple[np.ndarray, np.ndarray]]) -> trimesh.Trimesh:
        """The shape that passes nearest to the points, once stretched to fill one of the boxes.

        Each frame is a rotation of the points and a box round them.
        """
        options, grid = [], Grid(np.full(3, -1.05), np.full(3, 1.05), (32,) * 3)
        for turn, bounds in frames:
            turned = points[:: max(1, len(points) // 3000)] @ turn.T
            away = cKDTree(turned).query(from_unit(grid.centers(), bounds))[0]
            cells = np.rint(grid.index(self.sketches)).astype(int).clip(0, 31)
            # Half of a shape may be unseen, so the shortlist goes by its nearer half, and then by the points.
            rough = np.sort(away[cells[..., 0], cells[..., 1], cells[..., 2]], axis=1)[:, : SKETCH // 2].mean(axis=1)
            near = np.argsort(rough)[: 25 * SHORTLIST]
            outlines = (
                to_unit(self.examples[n].bent(self.examples[n].source.outline), self.examples[n].bounds) for n in near
            )
            finer = [cKDTree(from_unit(each, bounds)).query(turned[::10])[0].mean() for each in outlines]
            for index in near[np.argsort(finer)[: SHORTLIST // 2]]:
                mesh = self.examples[index].mesh()
                mesh.vertices = from_unit(to_unit(mesh.vertices, mesh.bounds), bounds) @ turn
                options.append((distances(turned @ turn, mesh).mean(), mesh))
        return min(options, key=lambda option: option[0])[1]
