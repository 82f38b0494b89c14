"""Import one rigid object from surfaces in any frame and units."""

from collections.abc import Sequence

import numpy as np
import trimesh

from simgen.assets.asset import Asset
from simgen.assets.geometry.painted import Painted, paint_of
from simgen.assets.importing.assembly import assemble
from simgen.assets.importing.convex import FOOT
from simgen.assets.importing.frame import MOST_LEAN, Corrections, Up, checked_up, guess_up, levelled, scaling, turn
from simgen.assets.importing.names import kind_of
from simgen.assets.importing.repair import decimated, repaired
from simgen.assets.meshes import join

SURE_FOOT = 2 / 3  # of what `convex_parts` makes flat, that is counted on to carry a thing


def stood_up(
    name: str,
    surfaces: Sequence[Painted],
    said: Corrections,
    notes: list[str],
    up: Up | None = None,
    metric: bool = False,
) -> tuple[trimesh.Trimesh, np.ndarray]:
    """One closed mesh, upright and in metres, and the transform that made it so. `up` and `metric` are the format's."""
    whole = join(each.mesh for each in surfaces)
    whole.remove_unreferenced_vertices()
    # A size that cannot be is refused before any slow step.
    metres = np.cbrt(abs(np.linalg.det(scaling(whole.extents, said, metric, kind_of(name), []))))
    ups: list[Up] = [known] if (known := said.up or up) else ["z", "y"]
    mesh = decimated(repaired(whole, [turn(each)[2, :3] for each in ups], notes))
    if mesh.body_count > 1:
        notes.append(f"Its {mesh.body_count} pieces do not touch, and will move as one. To part them, import each.")
    matrix = turn(said.up or (checked_up(mesh, up, notes) if up else guess_up(mesh, said.size, notes)))
    most = MOST_LEAN if said.up else np.pi
    matrix = levelled(mesh.copy().apply_transform(matrix), SURE_FOOT * FOOT / metres, most, notes) @ matrix
    # Decimation takes a little off the corners, so the size is that of the file's own vertices, less its specks.
    kept = whole.vertices[np.abs(whole.vertices - mesh.bounds.mean(axis=0)).max(axis=1) < 0.51 * mesh.extents.max()]
    own, light = (np.ptp(trimesh.transform_points(each, matrix), axis=0) for each in (kept, mesh.vertices))
    extents = np.where(np.abs(own / light - 1) < 0.05, own, light)
    matrix = scaling(extents, said, metric, kind_of(name), notes) @ np.diag([*(extents / light), 1]) @ matrix
    return mesh.apply_transform(matrix), matrix


def import_surfaces(
    name: str,
    surfaces: Sequence[Painted],
    said: Corrections,
    notes: list[str],
    up: Up | None = None,
    metric: bool = False,
) -> Asset:
    mesh, matrix = stood_up(name, surfaces, said, notes, up, metric)
    return assemble(name, mesh, paint_of([each.moved(matrix) for each in surfaces]), said.mass, notes)
