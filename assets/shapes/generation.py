"""Assets from a prompt: by a shape model of simgen's, or by another text-to-3D or image-to-3D pipeline."""

import inspect
from collections.abc import Mapping
from math import prod
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
import torch
import trimesh

from simgen.assets.asset import Asset
from simgen.assets.colors import COLORS
from simgen.assets.families import FAMILIES
from simgen.assets.family import Piece
from simgen.assets.geometry.painted import UNPAINTED, Paint, Painted
from simgen.assets.importing.assembly import MASSES, assemble
from simgen.assets.importing.frame import Corrections, Size, scaling
from simgen.assets.importing.names import kind_of
from simgen.assets.importing.repair import as_mesh, as_solid
from simgen.assets.importing.single import import_surfaces
from simgen.assets.materials import MATERIALS
from simgen.assets.shapes.fields import mesh_of, standing
from simgen.assets.shapes.model import ShapeModel
from simgen.core.errors import CheckFailed, InputError
from simgen.physics.solids import Rgba

ACCENT_SHARE = 0.35  # of the height, from the top
USUAL_SIZE = 0.12  # m, of what another pipeline makes, if nothing says how large it is


class Prompt(NamedTuple):
    """What a text asks of a shape model. `kind` is one of its names, and `words` are of its vocabulary."""

    kind: str
    words: tuple[str, ...] = ()
    colors: tuple[str, ...] = ()
    material: str | None = None
    scale: float = 1.0
    lengths: Mapping[str, float] = MappingProxyType({})
    notes: tuple[str, ...] = ()


def largest_piece(mesh: trimesh.Trimesh) -> trimesh.Trimesh:
    if mesh.is_empty:
        raise CheckFailed("The model drew nothing. Train it for more steps.")
    return as_mesh(max(as_solid(mesh).decompose(), key=lambda piece: piece.volume()))


def generate(name: str, model: ShapeModel, prompt: Prompt, said: Corrections, random: np.random.Generator) -> Asset:
    fields, size = model.codec.decode(model.draw(prompt.kind, prompt.words, random))
    mesh, notes = largest_piece(mesh_of(fields, standing(size))), list(prompt.notes)
    mesh.apply_transform(
        scaling(mesh.extents, Corrections(size=said.size or _size(prompt, mesh.extents)), True, None, notes)
    )
    family, mass = FAMILIES.get(prompt.kind.replace(" ", "_")), said.mass
    if family and (typical := typical_of(prompt.kind)) and not mass:
        heft = MATERIALS[prompt.material or family.materials[0]].heft / MATERIALS[family.materials[0]].heft
        mass = float(np.clip(heft * family.mass * prod(mesh.extents) / prod(typical.affordances.size), *MASSES))
    usual = (prompt.material and MATERIALS[prompt.material].colors) or (family and family.colors)
    colors = [COLORS[each] for each in prompt.colors or ([usual[random.integers(len(usual))]] if usual else [])]
    return assemble(name, mesh, _painted(colors or [UNPAINTED], mesh), mass, notes)


def typical_of(kind: str) -> Piece | None:
    family = FAMILIES.get(kind.replace(" ", "_"))
    return family.build(family.size, UNPAINTED) if family else None


def unfitness(asset: Asset, kind: str) -> str | None:
    """What it lacks that the library's things of its kind have."""
    wanted, own = (typical.affordances if (typical := typical_of(kind)) else None), asset.affordances
    if wanted and wanted.area and wanted.area.height and not (own.area and own.area.height):
        return f"it has no cavity, as a {kind} should"
    return f"it has no handle, as a {kind} should" if wanted and wanted.eye and not own.eye else None


def _size(prompt: Prompt, extents: np.ndarray) -> Size:
    """One length scales all of it. With more, a side that has none follows the other level one, or else the mean."""
    level = np.argsort(extents[:2], kind="stable").tolist()
    axes = {"tall": 2, "wide": level[0], "long": level[1] if len(prompt.lengths) > 1 else int(extents.argmax())}
    if set(prompt.lengths) == {"long", "wide"} and extents.argmax() == 2:
        axes["long"] = 2
    factors = {axes[word]: length / extents[axes[word]] for word, length in prompt.lengths.items()}
    mean = float(np.mean(list(factors.values()))) if factors else prompt.scale
    if len(factors) < 2:
        return float(mean * extents.max())
    x, y, z = (float(extents[n] * factors.get(n, factors.get(1 - n, mean))) for n in range(3))
    return x, y, z


def _painted(colors: list[Rgba], mesh: trimesh.Trimesh) -> Rgba | Paint:
    level = mesh.bounds[1, 2] - ACCENT_SHARE * mesh.extents[2]
    return (lambda points: np.where(points[:, 2:] > level, colors[1][:3], colors[0][:3])) if colors[1:] else colors[0]


def generate_with(name: str, pipeline: Any, prompt: Any, said: Corrections, seed: int, steps: int | None) -> Asset:
    """`prompt` is a text or a PIL image. The pipeline must offer ``output_type="mesh"``, as Shap-E's do."""
    kind, takes = type(pipeline).__name__, inspect.signature(pipeline.__call__).parameters
    key = "prompt" if isinstance(prompt, str) else "image"
    if pipeline.components.keys() & {"unet", "vae"}:  # It would run for minutes to no end.
        raise InputError(f"A {kind} makes pictures. Use a text-to-3D or image-to-3D pipeline, such as openai/shap-e.")
    if key not in takes:
        raise InputError(f"A {kind} takes no {'text' if key == 'prompt' else 'picture'}. Give it what it does take.")
    keys = {key: prompt, "generator": torch.Generator().manual_seed(seed), "output_type": "mesh"}
    made = pipeline(**keys, **({"num_inference_steps": steps} if steps else {}))[0][0]
    if not hasattr(made, "verts"):
        raise InputError(f"A {kind} makes no meshes. Use a text-to-3D or image-to-3D pipeline, such as openai/shap-e.")
    surface, notes = _surface(made), [f"It was made by a {kind}."]
    if not said.size:
        from_name = kind_of(name)
        said = said._replace(size=max(from_name.size) if from_name else USUAL_SIZE)
        notes.append(f"Such a model gives no real size, so it was made {said.size:g} m long. Correct it with size=.")
    return import_surfaces(name, [surface], said._replace(up=said.up or "z"), notes)


def _surface(made: Any) -> Painted:
    vertices, faces = (torch.as_tensor(each).cpu().numpy() for each in (made.verts, made.faces))
    if len(faces) < 4 or not np.isfinite(vertices).all():
        raise CheckFailed("The pipeline made no surface. Try another seed= or prompt.")
    mesh, channels = trimesh.Trimesh(vertices, faces, process=False), getattr(made, "vertex_channels", None)
    if not channels:
        return Painted(mesh)
    colors = np.column_stack([channels[name].float().cpu().numpy() for name in "RGB"]).clip(0, 1)
    return Painted(mesh, (1, 1, 1, 1), corners=colors[faces])
