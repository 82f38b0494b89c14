"""Make any mesh one closed solid, with as little change as will do, and then a light one."""

from collections.abc import Sequence
from typing import TypeAlias

import manifold3d
import numpy as np
import trimesh
from scipy import ndimage, sparse

from simgen.assets.geometry.grid import Grid
from simgen.assets.geometry.voxels import enclosed, surface
from simgen.core.errors import InputError

MAX_FACES = 3000  # of a mesh that is seen
FIRST_TOLERANCE = 1.5e-3  # of the diagonal, by which the first try at decimation may move the surface
SPECK = 1e-3  # of the volume, below which a shell that stands apart is noise
MOUTH = 0.5  # of the width, above which a hole at the very top is an opening and no damage
TANGLE, UNTANGLINGS = 0.02, 6  # of the area, which may be cut out and patched, and in how many rounds
CELLS = 96  # along the longest side, where a mesh has to be rebuilt

Solid: TypeAlias = manifold3d.Manifold


def as_solid(mesh: trimesh.Trimesh) -> Solid:
    """The mesh must be closed."""
    return Solid(manifold3d.Mesh64(np.array(mesh.vertices, order="C"), np.array(mesh.faces, np.uint64, order="C")))


def as_mesh(solid: Solid) -> trimesh.Trimesh:
    made = solid.to_mesh64()
    return trimesh.Trimesh(np.array(made.vert_properties[:, :3]), np.array(made.tri_verts, np.int64), process=False)


def repaired(mesh: trimesh.Trimesh, ups: Sequence[np.ndarray], notes: list[str]) -> trimesh.Trimesh:
    """A closed mesh with no inner shells. `ups`, the ways that may be up, tell a vessel's mouth from a scan's hole."""
    scale = float(mesh.scale)
    mesh = trimesh.Trimesh(mesh.vertices / scale, mesh.faces, process=False)
    if not mesh.is_watertight:
        mesh.merge_vertices(digits_vertex=6)  # across a texture's seams
        mesh.update_faces((mesh.faces != np.roll(mesh.faces, 1, axis=1)).all(axis=1))
    solid, closed = _united(mesh, notes), None
    if solid.is_empty():
        mesh.update_faces(mesh.unique_faces())
        mesh = _untangled(mesh)
        if not mesh.is_winding_consistent:
            trimesh.repair.fix_winding(mesh)
        if (closed := _capped(mesh, ups, notes)) is not None:
            solid = _united(closed, notes)
    if solid.is_empty():
        notes.append("Its surface is a single sheet or is too broken to patch, so it was rebuilt from voxels.")
        solid = _united(_rebuilt(closed or mesh, sheet=closed is None), [])
    if solid.is_empty():
        raise InputError("It encloses nothing, even after repair.")
    return as_mesh(solid.scale([scale] * 3))


def decimated(mesh: trimesh.Trimesh, most: int = MAX_FACES) -> trimesh.Trimesh:
    """Of a closed mesh, which stays closed."""
    solid, tolerance = as_solid(mesh), FIRST_TOLERANCE * float(mesh.scale)
    while solid.num_tri() > most and tolerance < mesh.scale:
        solid, tolerance = solid.simplify(tolerance), 1.4 * tolerance
    return as_mesh(solid)


def _untangled(mesh: trimesh.Trimesh) -> trimesh.Trimesh:
    """Without the faces round any edge that three share, or any vertex where two holes meet, if those are few."""
    kept = np.ones(len(mesh.faces), bool)
    for _ in range(UNTANGLINGS):
        edges = mesh.edges_sorted.reshape(-1, 3, 2)[kept].reshape(-1, 2)
        _, first, counts = np.unique(edges @ (len(mesh.vertices), 1), return_index=True, return_counts=True)
        tangled = np.bincount(edges[first[counts == 1]].ravel(), minlength=len(mesh.vertices)) > 2
        tangled[edges[first[counts > 2]]] = True
        if not tangled.any():
            break
        kept &= ~tangled[mesh.faces].any(axis=1)
    result = trimesh.Trimesh(
        mesh.vertices, mesh.faces[kept | (mesh.area_faces[~kept].sum() > TANGLE * mesh.area)], process=False
    )
    result.remove_unreferenced_vertices()
    return result


def _capped(mesh: trimesh.Trimesh, ups: Sequence[np.ndarray], notes: list[str]) -> trimesh.Trimesh | None:
    """With a fan over each hole, or None if it is the bare wall of a vessel."""
    edges = mesh.edges[trimesh.grouping.group_rows(mesh.edges_sorted, require_count=1)].reshape(-1, 2)
    if not len(edges):
        return mesh
    graph = sparse.coo_array((np.ones(len(edges)), tuple(edges.T)), shape=(len(mesh.vertices),) * 2)
    holes = np.unique(sparse.csgraph.connected_components(graph, directed=False)[1][edges[:, 0]], return_inverse=True)[
        1
    ]
    centers = np.column_stack([np.bincount(holes, axis) / np.bincount(holes) for axis in mesh.vertices[edges[:, 0]].T])
    spans = (
        2 * np.bincount(holes, np.linalg.norm(mesh.vertices[edges[:, 0]] - centers[holes], axis=1)) / np.bincount(holes)
    )
    for up in ups:
        levels = mesh.vertices @ up
        width = np.ptp(mesh.vertices - np.outer(levels, up), axis=0).max()
        if ((spans > MOUTH * width) & (centers @ up > levels.max() - 0.1 * np.ptp(levels))).any():
            return None
    notes.append(f"{len(centers)} hole{'s were' if len(centers) > 1 else ' was'} closed.")
    fans = np.column_stack([edges[:, ::-1], len(mesh.vertices) + holes])
    return trimesh.Trimesh(np.concatenate([mesh.vertices, centers]), np.concatenate([mesh.faces, fans]), process=False)


def _united(mesh: trimesh.Trimesh, notes: list[str]) -> Solid:
    """Every shell counts as filled, whichever way it faces, so one inside another vanishes. An open mesh gives none."""
    try:
        shells = as_solid(mesh).decompose()
    except manifold3d.ManifoldError:
        return Solid()
    if len(shells) == 1 and shells[0].volume() > 0:
        return shells[0]
    meshes = [(as_mesh(shell), shell.volume()) for shell in shells if abs(shell.volume()) > 1e-12]
    filled = [as_solid(trimesh.Trimesh(m.vertices, m.faces[:, :: int(np.sign(v))], process=False)) for m, v in meshes]
    pieces = Solid.batch_boolean(filled, manifold3d.OpType.Add).decompose()
    kept = [piece for piece in pieces if piece.volume() > SPECK * max(each.volume() for each in pieces)]
    if len(shells) > len(kept) > 0:
        notes.append(
            f"Its {len(shells)} shells became {len(kept)}: overlaps were joined, and inner ones and specks dropped."
        )
    return Solid.batch_boolean(kept, manifold3d.OpType.Add)


def _rebuilt(mesh: trimesh.Trimesh, sheet: bool) -> trimesh.Trimesh:
    """What rays along two of the three axes agree is inside, and a wall wherever there is a surface outside that."""
    grid = Grid.around(mesh.bounds, pitch := mesh.extents.max() / CELLS, CELLS, least=2, margin=4)
    solid = np.zeros(grid.shape, bool)
    if not sheet:
        flipped = trimesh.Trimesh(mesh.vertices, mesh.faces[:, :: -1 if mesh.volume < 0 else 1], process=False)
        solid = np.sum([enclosed(flipped, grid, axis) for axis in range(3)], axis=0) >= 2
    points = trimesh.sample.sample_surface(mesh, min(int(12 * mesh.area / pitch**2), 3_000_000), seed=0)[0]
    walls = np.zeros(grid.shape, bool)
    walls[tuple(np.rint(grid.index(points)).astype(int).T)] = True
    thin = walls & ~ndimage.binary_dilation(solid, np.ones((3, 3, 3)))
    walls &= ndimage.binary_dilation(thin, iterations=3)  # with their roots
    solid = ndimage.binary_fill_holes(solid | ndimage.binary_dilation(walls))
    return surface(0.5 - ndimage.gaussian_filter(solid.astype(np.float32), 0.9), grid)
