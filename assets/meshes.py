"""Small visual meshes that the families share."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import trimesh

from simgen.physics.solids import Solid, Span, Vector

SEGMENTS = 20  # round enough at 256 px, and triangles are what a software renderer pays for


def lathe(profile: Sequence[tuple[float, float]], sections: int = SEGMENTS) -> trimesh.Trimesh:
    """Turn (radius, z) points about z. They run from the bottom's middle, out and up, and back to the axis."""
    return trimesh.creation.revolve(np.array(profile), sections=sections)


def block(half: Sequence[float] | np.ndarray, pos: Vector, bevel: float = 0.0) -> trimesh.Trimesh:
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


def hull(points: Iterable[Sequence[float]]) -> trimesh.Trimesh:
    return trimesh.convex.convex_hull(np.array(list(points)))


def span(x: Span, y: Span, z: Span, bevel: float = 0.0) -> trimesh.Trimesh:
    """A box from its least and greatest coordinates."""
    low, high = np.transpose([x, y, z])
    return block((high - low) / 2, tuple((high + low) / 2), bevel)


def prism(outline: Iterable[tuple[float, float]], z: Span) -> trimesh.Trimesh:
    """A convex outline, mirrored in the xz plane and raised from one height to another."""
    return hull((x, side * y, level) for x, y in outline for side in (1, -1) for level in z)


def drum(radius: float, z: Span, sections: int = SEGMENTS) -> trimesh.Trimesh:
    return lathe([(0, z[0]), (radius, z[0]), (radius, z[1]), (0, z[1])], sections)


def ellipsoid(half: Vector, pos: Vector, rings: int = 6, sections: int = 12) -> trimesh.Trimesh:
    angles = np.linspace(0, np.pi, rings + 1)
    ball = lathe(list(zip(np.sin(angles).round(9), -np.cos(angles), strict=True)), sections)
    return trimesh.Trimesh(ball.vertices * half + pos, ball.faces, process=False)


def tube(path: Sequence[Vector], radii: float | Sequence[float], sides: int = 8) -> trimesh.Trimesh:
    """A closed pipe along a path that lies in one plane, with one radius or one for each point."""
    points = np.array(path, float)
    tangents = np.gradient(points, axis=0)
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True)
    normal = np.eye(3)[np.abs(tangents).max(axis=0).argmin()]
    first = np.cross(tangents, normal)
    first /= np.linalg.norm(first, axis=1, keepdims=True)
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None, None]
    spokes = np.cos(angles) * first + np.sin(angles) * np.cross(tangents, first)
    rings = (points + spokes * np.reshape(radii, (-1, 1))).transpose(1, 0, 2)
    here = np.arange(len(points) * sides).reshape(-1, sides)
    after = np.roll(here, -1, axis=1)
    walls = [(here[:-1], after[:-1], after[1:]), (here[:-1], after[1:], here[1:])]
    faces = [np.stack(corners, axis=-1).reshape(-1, 3) for corners in walls]
    faces += [
        np.array([(ring[0], ring[k], ring[k + 1]) for k in range(1, sides - 1)]) for ring in (here[0, ::-1], here[-1])
    ]
    return trimesh.Trimesh(rings.reshape(-1, 3), np.concatenate(faces), process=False)
