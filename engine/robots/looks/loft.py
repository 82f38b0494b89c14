"""Smooth shells skinned over a few cross-sections, which is how a robot's covers are shaped."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import trimesh
from numpy.typing import NDArray

from simgen.physics.solids import Rgba

# For each link's name, its meshes by colour, in the link's frame.
Look = Mapping[str, Mapping[Rgba, trimesh.Trimesh]]
Outline = NDArray[np.float64]


class Section(NamedTuple):
    """A cross-section at `at` along the axis. Its half widths and centre are along the other two, in xyz order."""

    at: float
    half: float | tuple[float, float]
    center: tuple[float, float] = (0.0, 0.0)


def circle(sides: int) -> Outline:
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def rectangle(bevel: tuple[float, float] | None = None) -> Outline:
    """A square of half width 1, whose corners may be cut by a share of each half width."""
    quarter = [(1.0, 1.0)] if bevel is None else [(1.0, 1 - bevel[1]), (1 - bevel[0], 1.0)]
    half = [*quarter, *((-u, v) for u, v in reversed(quarter))]
    return np.array([*half, *((-u, -v) for u, v in half)])


def loft(axis: Literal["x", "y", "z"], outline: Outline, sections: Sequence[Section]) -> trimesh.Trimesh:
    """A closed shell through `sections`, each a scaled copy of the convex `outline`."""
    along = "xyz".index(axis)
    rings = [np.insert(outline * half + center, along, at, axis=1) for at, half, center in sections]
    index = np.arange(len(rings) * len(outline)).reshape(len(rings), -1)
    turned = np.roll(index, -1, axis=1)
    quads = np.stack([index[:-1], turned[:-1], turned[1:], index[1:]], axis=-1).reshape(-1, 4)
    caps = [(ring[0], ring[k], ring[k + 1]) for ring in (index[0, ::-1], index[-1]) for k in range(1, len(ring) - 1)]
    mesh = trimesh.Trimesh(np.vstack(rings), np.vstack([quads[:, :3], quads[:, [0, 2, 3]], caps]), process=False)
    if mesh.volume < 0:
        mesh.invert()
    return mesh
