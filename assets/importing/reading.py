"""Read a mesh file with its colours, and refuse one that cannot be an object."""

from pathlib import Path
from typing import Any

import numpy as np
import trimesh

from simgen.assets.geometry.painted import UNPAINTED, Painted
from simgen.core.errors import InputError
from simgen.physics.mesh_files import read_surfaces
from simgen.physics.solids import Rgba

MESH_SUFFIXES = (".obj", ".stl", ".ply", ".glb", ".gltf")
MAX_TEXTURE_SIDE = 2048  # pixels, to which a larger one is shrunk
FLAT = 1e-3  # its thinnest way, as a share of its longest
UNUSED = 0.05  # the share of an OBJ's vertices that may lie in no face, if its surface is open


def read_mesh(file: Path, notes: list[str], flat: bool = False) -> list[Painted]:
    """Every surface in the file, in the file's own frame and units. Only with `flat` may they lie in one plane."""
    kind = file.suffix.lower()
    if kind not in MESH_SUFFIXES and not file.is_dir():
        raise InputError(f"{file} is of no kind that simgen reads. Convert it to one of: {', '.join(MESH_SUFFIXES)}.")
    placed, missing, data = read_surfaces(file)
    lost = [name for name in dict.fromkeys(missing) if not name.endswith(".ktx2")]
    notes += [f"{name} is missing, so a plain colour stands in for it." for name in lost]
    surfaces = [_painted(mesh, bool(lost)).moved(pose) for mesh, pose in placed]
    _check_solid(surfaces, data, file, flat)
    return surfaces


def _check_solid(surfaces: list[Painted], data: bytes, file: Path, flat: bool) -> None:
    used = np.concatenate([each.mesh.vertices[each.mesh.referenced_vertices] for each in surfaces])
    spreads = np.sqrt(np.linalg.eigvalsh(np.cov(used.T / max(np.abs(used).max(), 1e-300))).clip(0))
    if spreads[flat + 0] <= FLAT * spreads[2]:
        raise InputError(f"{file} is flat, so it encloses nothing. Give it a thickness.")
    # An OBJ states no counts. Its faces come last, so one that was cut short has vertices that no face uses.
    if file.suffix.lower() == ".obj":
        whole = trimesh.Trimesh(**trimesh.triangles.to_kwargs(np.concatenate([s.mesh.triangles for s in surfaces])))
        stated = len({b" ".join(line.split()[1:4]) for line in data.splitlines() if line.startswith(b"v ")})
        if len(whole.vertices) < (1 - UNUSED) * stated and not whole.is_watertight:
            raise InputError(f"{file} looks cut short: its faces use {len(whole.vertices):,} of {stated:,} vertices.")


def _painted(mesh: trimesh.Trimesh, lost_texture: bool) -> Painted:
    visual: Any = mesh.visual
    bare = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    if visual.kind == "vertex":
        return Painted(bare, (1, 1, 1, 1), corners=visual.vertex_colors[mesh.faces, :3] / 255)
    if visual.kind == "face":
        return Painted(bare, (1, 1, 1, 1), corners=np.repeat(visual.face_colors[:, None, :3] / 255, 3, axis=1))
    material = getattr(visual, "material", None)
    factor = getattr(material, "baseColorFactor", getattr(material, "diffuse", None))
    image = getattr(material, "baseColorTexture", getattr(material, "image", None))
    stated = factor is not None and not np.array_equal(factor, trimesh.visual.color.DEFAULT_COLOR)
    color = _rgba(factor) if stated else None
    # trimesh makes up a picture of two pixels a side where there is none.
    if image is not None and max(image.size) > 2 and visual.uv is not None and len(visual.uv) == len(mesh.vertices):
        try:
            image.thumbnail((MAX_TEXTURE_SIDE, MAX_TEXTURE_SIDE))
            tint = color if color and hasattr(material, "baseColorFactor") else (1.0, 1.0, 1.0, 1.0)
            return Painted(
                bare, tint, uv=np.nan_to_num(visual.uv[mesh.faces]), texture=np.asarray(image.convert("RGB"))
            )
        except OSError:
            lost_texture = True
    if (corners := getattr(visual, "vertex_attributes", {}).get("color")) is not None:
        return Painted(bare, color or (1, 1, 1, 1), corners=trimesh.visual.to_rgba(corners)[mesh.faces, :3] / 255)
    return Painted(bare, UNPAINTED if color is None or (lost_texture and min(color) == 1) else color)


def _rgba(channels: Any) -> Rgba:
    red, green, blue = (np.asarray(channels)[:3] / 255).round(3).tolist()
    return red, green, blue, 1.0
