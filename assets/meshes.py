"""Small visual meshes that the families share."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import trimesh

from simgen.physics.solids import Solid, Vector

SEGMENTS = 20  # round enough at 256 px, and triangles are what a software renderer pays for


def lathe(profile: Sequence[tuple[float, float]]) -> trimesh.Trimesh:
    """Turn (radius, z) points about z. They run from the bottom's middle, out and up, and back to the axis."""
    return trimesh.creation.revolve(np.array(profile), sections=SEGMENTS)


def block(half: Sequence[float], pos: Vector, bevel: float = 0.0) -> trimesh.Trimesh:
    """A box, with its edges cut back by `bevel`."""
    if not bevel:
        return trimesh.creation.box(2 * np.array(half)).apply_translation(pos)
    corners = np.array(half) - bevel * (1 - np.eye(3))
    points = [corner * signs for corner in corners for signs in product((-1, 1), repeat=3)]
    return trimesh.convex.convex_hull(np.array(points) + pos)


def blocks(solids: Iterable[Solid]) -> trimesh.Trimesh:
    """Axis-aligned box solids, as one mesh."""
    return join(block(solid.size, solid.pos) for solid in solids)


def join(meshes: Iterable[trimesh.Trimesh]) -> trimesh.Trimesh:
    return trimesh.Trimesh(
        *trimesh.util.append_faces(*zip(*((m.vertices, m.faces) for m in meshes), strict=True)), process=False
    )


def loop(center: Vector, reach: float, half_height: float, radius: float) -> trimesh.Trimesh:
    """Half a ring in the xz plane that bulges along +x: a mug's handle, or a drawer's."""
    ring = trimesh.creation.torus(1.0, 0.1, major_sections=16, minor_sections=6)
    angle = np.arctan2(ring.vertices[:, 1], ring.vertices[:, 0])
    outward = (np.hypot(ring.vertices[:, 0], ring.vertices[:, 1]) - 1) * 10 * radius
    vertices = np.column_stack(
        [(reach + outward) * np.cos(angle), -ring.vertices[:, 2] * 10 * radius, (half_height + outward) * np.sin(angle)]
    )
    half = trimesh.Trimesh(vertices + center, ring.faces[ring.triangles_center[:, 0] > 0], process=False)
    half.remove_unreferenced_vertices()
    return half
