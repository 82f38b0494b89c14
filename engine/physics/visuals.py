"""Meshes that are seen and never touched."""

from collections.abc import Iterable
from typing import cast

import mujoco
import numpy as np
import trimesh

from simgen.physics.solids import VISUAL_GROUP, Rgba

VERTEX_DECIMALS = 4  # a tenth of a millimetre: finer than any pixel, and short in MJCF text


def joined(meshes: Iterable[trimesh.Trimesh]) -> trimesh.Trimesh:
    """Several shells as one mesh, which a renderer draws in one call."""
    return cast(trimesh.Trimesh, trimesh.util.concatenate(list(meshes)))


def add_visual(
    spec: mujoco.MjSpec, body: mujoco.MjsBody, name: str, mesh: trimesh.Trimesh, rgba: Rgba
) -> mujoco.MjsGeom:
    """Show `mesh`, given in the body's frame. It has no mass and no contacts.

    Faces that share vertices are shaded smoothly across an edge of up to about 70 degrees, and sharply beyond.
    They are seen from the outside only, so wind them anticlockwise.
    """
    spec.add_mesh(
        name=name,
        uservert=(np.round(mesh.vertices, VERTEX_DECIMALS) + 0.0).ravel().tolist(),  # adding 0 turns -0 into 0
        userface=np.asarray(mesh.faces).ravel().tolist(),
        inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
    )
    return body.add_geom(
        type=mujoco.mjtGeom.mjGEOM_MESH,
        meshname=name,
        rgba=rgba,
        contype=0,
        conaffinity=0,
        density=0,
        group=VISUAL_GROUP,
    )
