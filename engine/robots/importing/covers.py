"""Thin a model's visible meshes until a software renderer draws them fast, and pack them into a robot file."""

from collections.abc import Mapping

import fast_simplification
import numpy as np
import trimesh

from simgen.physics.solids import Rgba
from simgen.physics.visuals import joined
from simgen.robots.importing.source import Shape
from simgen.robots.links import Cover

FACES = 16_000  # of a whole robot
LEAST_FACES, MAX_COLORS = 24, 5  # of one cover, and on one link
FINEST, COARSER = 2e-4, 1.35  # m of tolerance at first, and its growth
ONE_UNIT, COLLAPSE = 4.5, 1.0  # the `agg` at which collapses stop at an error of one unit, and that unit in tolerances
UNPAINTED: Rgba = (0.78, 0.79, 0.81, 1.0)


def covers(seen: Mapping[str, list[Shape]], faces: int = FACES) -> dict[str, list[Cover]]:
    """Each link's, one for each colour. All are thinned to one tolerance, which grows until `faces` are left."""
    meshes = {(link, color): mesh for link, shapes in seen.items() for color, mesh in _by_color(shapes).items()}
    tolerance = FINEST
    while sum(len(mesh.faces) for mesh in meshes.values()) > faces:
        meshes, tolerance = {key: _thinned(mesh, tolerance) for key, mesh in meshes.items()}, COARSER * tolerance
    found: dict[str, list[Cover]] = {}
    for (link, color), mesh in meshes.items():
        if len(mesh.vertices) >= 4 and mesh.extents.max() > 10 * FINEST:
            found.setdefault(link, []).append(Cover.of(mesh, color))
    return found


def _by_color(shapes: list[Shape]) -> dict[Rgba, trimesh.Trimesh]:
    groups: dict[Rgba, list[trimesh.Trimesh]] = {}
    for shape in sorted(shapes, key=lambda shape: -shape.mesh.area):
        color = shape.color or UNPAINTED
        nearest = min(groups, key=lambda other: np.abs(np.subtract(other, color)).max(), default=color)
        same = len(groups) >= MAX_COLORS or np.abs(np.subtract(nearest, color)).max() < 0.06
        groups.setdefault(nearest if same else color, []).append(_welded(shape.mesh))
    return {color: mesh for color, each in groups.items() if (mesh := joined(each)).area > 1e-6}


def _welded(mesh: trimesh.Trimesh) -> trimesh.Trimesh:
    welded = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    welded.merge_vertices(digits_vertex=6)
    return welded


def _thinned(mesh: trimesh.Trimesh, tolerance: float) -> trimesh.Trimesh:
    """Near vertices are merged first, since the slivers that CAD programs write block edge collapses."""
    if not len(mesh.faces):
        return mesh
    _, cells, counts = np.unique(np.round(mesh.vertices / tolerance), axis=0, return_inverse=True, return_counts=True)
    vertices = np.column_stack([np.bincount(cells.ravel(), each) / counts for each in mesh.vertices.T])
    faces = cells.ravel()[mesh.faces]
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    faces = np.unique(np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1), axis=0)
    if len(faces) > LEAST_FACES:
        scale = COLLAPSE * tolerance
        vertices, faces = fast_simplification.simplify(vertices / scale, faces, target_count=LEAST_FACES, agg=ONE_UNIT)
        vertices *= scale
    thin = trimesh.Trimesh(vertices, faces, process=False)
    thin.remove_unreferenced_vertices()
    return thin
