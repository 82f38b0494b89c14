"""Edit an asset's shape or its texture, with a strength for each point."""

from collections.abc import Sequence

import numpy as np
from scipy import linalg, ndimage

from simgen.assets.asset import Asset
from simgen.assets.editing import sampler
from simgen.assets.editing.masks import Mask
from simgen.assets.editing.retouching import Retoucher
from simgen.assets.geometry.painted import paint_of
from simgen.assets.importing.assembly import assemble, color_name
from simgen.assets.importing.baking import painted_texels, unwrapped
from simgen.assets.shapes.fields import SIDE, cube, fields_of, mesh_of
from simgen.assets.shapes.generation import largest_piece
from simgen.assets.shapes.inference import Knowledge, draw_codes
from simgen.assets.shapes.model import SIGMAS, ShapeModel
from simgen.core.packing import pack_picture

HALF_NOISE = 3.0  # of a code, at a strength of a half
LEAST_NOISE = 1.0  # even at strength 0. Any less, and a kept half would decide the other. The blend keeps it exactly.
FULL_BLEND = 0.5  # of the greatest strength, from which the model's change is taken whole
DETAILED = 96  # cells of the fields in which the change is blended


def reshape(
    asset: Asset,
    model: ShapeModel,
    mask: Mask,
    kind: str | None,
    words: Sequence[str],
    random: np.random.Generator,
    steps: int,
) -> Asset:
    """Within its bounding box. It keeps its colours and its density."""
    painted, codec = asset.body.painted(), model.codec
    mesh, strength = painted.mesh, mask.at((cube(DETAILED).centers() + 1) / 2)
    if not strength.any():
        return asset
    own, coarse = fields_of(mesh, DETAILED), slice(DETAILED // SIDE // 2, None, DETAILED // SIDE)
    code = codec.encode(own[None, :, coarse, coarse, coarse], mesh.extents[None])[0]
    tau = LEAST_NOISE + sampler.noise_level(strength[coarse, coarse, coarse].ravel(), HALF_NOISE, SIGMAS[0])
    units = codec.vectors / np.linalg.norm(codec.vectors, axis=1, keepdims=True) / tau.astype(np.float32)
    precision = linalg.block_diag(*(units[span] @ units[span].T for span in codec.spans), np.eye(3) / LEAST_NOISE**2)
    known = Knowledge.of(precision, precision @ code)
    known = known._replace(seen=known.seen + known.tau * random.standard_normal(len(code)))
    drawn = draw_codes(model, known, 1, random, kind, words, steps)[0]
    before, after = (_enlarged(codec.decode(each)[0]) for each in (code, drawn))
    share = (strength / (FULL_BLEND * strength.max())).clip(0, 1)
    fields = own + share**2 * (3 - 2 * share) * (after - before) - strength * (own - before)
    edited = largest_piece(mesh_of(fields, mesh.bounds))
    mass = float(np.clip(asset.mass * edited.volume / mesh.volume, 0.001, 1000))
    return assemble(asset.name, edited, paint_of([painted]), mass, [])


def retexture(asset: Asset, retoucher: Retoucher, mask: Mask, random: np.random.Generator) -> Asset:
    """Its texture is edited as a picture. One that has a plain colour is given a texture first."""
    body, mesh = asset.body, asset.body.painted().mesh
    if body.skin is None:
        body = body.replace(skin=unwrapped(mesh, lambda points: np.tile(asset.body.color[:3], (len(points), 1))))
    painted = body.painted()
    assert painted.texture is not None and painted.uv is not None and body.skin is not None
    places = painted_texels(
        mesh, painted.uv, lambda points: (points - mesh.bounds[0]) / mesh.extents, len(painted.texture)
    )
    if not (strength := mask.at(places)).any():
        return asset
    texture = retoucher.edit(painted.texture, strength, random)
    red, green, blue = (texture.mean(axis=(0, 1)) / 255).round(3).tolist()
    body = body.replace(skin=body.skin.replace(picture=pack_picture(texture)), color=(red, green, blue, 1.0))
    return asset.replace(body=body, color=color_name(body.color), notes=())


def _enlarged(fields: np.ndarray) -> np.ndarray:
    return np.stack([ndimage.zoom(each, DETAILED // SIDE, order=2, mode="nearest", grid_mode=True) for each in fields])
