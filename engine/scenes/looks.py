"""What is seen of an object: its family's meshes, in its material and with its accent."""

from collections.abc import Iterator

import mujoco
import numpy as np
import trimesh

from simgen.assets import COLORS
from simgen.assets.affordances import Affordances
from simgen.assets.colors import shade
from simgen.assets.family import Look, Piece
from simgen.assets.materials import MATERIALS
from simgen.assets.modelling import add_skin
from simgen.physics.solids import Rgba
from simgen.physics.visuals import add_visual, joined
from simgen.scenes.finishes import Pattern, add_material
from simgen.scenes.instances import Instance

ACCENT_SHARE = 0.4  # of the painted parts' height, or of a long thing's length
_ROUNDING = 1e-6


def add_looks(spec: mujoco.MjSpec, body: mujoco.MjsBody, piece: Piece, instance: Instance) -> None:
    """Show `piece`, which is the instance's own or one of its parts.

    What a family draws in the object's colour, or in a shade of it, takes the material and the accent. Trim does not.
    """
    if piece.rigid and piece.rigid.skin:
        add_skin(spec, body, piece.rigid)
    color = COLORS[instance.color]
    painted = [look for look in piece.looks if _shade_of(look[1], color)]
    trim = [look for look in piece.looks if not _shade_of(look[1], color)]
    if instance.item.accent and painted:
        painted = list(_two_tone(painted, COLORS[instance.item.accent], piece.affordances))
    for index, (mesh, rgba) in enumerate(painted):
        geom = add_visual(spec, body, f"{body.name}/{index}", mesh, MATERIALS[instance.material].finished(rgba))
        geom.material = _material(spec, instance.material)
    for index, (mesh, rgba) in enumerate(trim, start=len(painted)):
        add_visual(spec, body, f"{body.name}/{index}", mesh, rgba)


def _material(spec: mujoco.MjSpec, material: str) -> str:
    name, made = f"material/{material}", MATERIALS[material]
    if spec.material(name) is None:
        pattern = Pattern.of(made.grain) if made.grain else None
        add_material(spec, name, pattern, specular=made.specular, shininess=made.shininess)
    return name


def _shade_of(rgba: Rgba, color: Rgba) -> bool:
    darkest = int(np.argmin(color[:3]))  # the last channel to be clipped at 1
    return bool(np.allclose(shade(color, rgba[darkest] / color[darkest])[:3], rgba[:3], atol=_ROUNDING, rtol=0))


def _two_tone(painted: list[Look], accent: Rgba, shape: Affordances) -> Iterator[Look]:
    """Cut the meshes in two, and give the top of a vessel or an upright thing, or else one end, the accent."""
    low, high = joined(mesh for mesh, _ in painted).bounds
    x, y, z = high - low
    flat = 2 * z < max(x, y) and not (shape.area and shape.area.height)
    axis = int(y > x + _ROUNDING) if flat else 2
    normal, origin = np.eye(3)[axis], high - ACCENT_SHARE * (high - low)
    for mesh, rgba in painted:
        for side, color in ((-1, rgba), (1, accent)):
            vertices, faces, _ = trimesh.intersections.slice_faces_plane(
                mesh.vertices, mesh.faces, side * normal, origin
            )
            part = trimesh.Trimesh(vertices, faces)
            if len(part.vertices) > 3:  # MuJoCo takes no smaller mesh
                yield part, color
