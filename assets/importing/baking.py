"""Give a light mesh a texture of its own, from the colours of whatever it was made from."""

import numpy as np
import trimesh
import xatlas
from scipy import ndimage

from simgen.assets.geometry.painted import Paint
from simgen.assets.geometry.raster import rasterize
from simgen.assets.rigid import Skin
from simgen.core.packing import UV_STEP, pack, pack_picture
from simgen.physics.solids import Rgba

SIDE = 512  # pixels
PADDING = 3  # pixels between charts
EVEN = 0.02  # the spread of a colour channel below which one colour will do


def bake(mesh: trimesh.Trimesh, paint: Rgba | Paint, side: int = SIDE) -> tuple[Rgba, Skin | None]:
    """The mean colour, and a texture unless that says it all."""
    if not callable(paint):
        return paint, None
    colors = paint(trimesh.sample.sample_surface(mesh, 4000, seed=0)[0])
    red, green, blue = colors.mean(axis=0).round(3).tolist()
    return (red, green, blue, 1.0), unwrapped(mesh, paint, side) if np.ptp(colors, axis=0).max() > EVEN else None


def unwrapped(mesh: trimesh.Trimesh, paint: Paint, side: int = SIDE) -> Skin:
    atlas, options = xatlas.Atlas(), xatlas.PackOptions()
    atlas.add_mesh(mesh.vertices / mesh.scale * 100, mesh.faces)  # It takes a tiny face for a degenerate one.
    options.padding, options.texels_per_unit = PADDING, float(0.7 * side / np.sqrt(mesh.area) * mesh.scale / 100)
    atlas.generate(pack_options=options)
    _, faces, uv = atlas[0]
    image = (255 * painted_texels(mesh, uv[faces], paint, side).clip(0, 1)).round().astype(np.uint8)
    return Skin(picture=pack_picture(image), uv=pack(uv, UV_STEP), faces=pack(faces))


def painted_texels(mesh: trimesh.Trimesh, uv: np.ndarray, paint: Paint, side: int) -> np.ndarray:
    """`uv` has each face's three places. A texel that lies in no face takes the nearest one's colour."""
    image, drawn = np.zeros((side, side, 3)), np.zeros((side, side), bool)
    for found in rasterize((uv[..., ::-1] * (-1, 1) + (1, 0)) * side - 0.5, drawn.shape):
        image[found.i, found.j], drawn[found.i, found.j] = paint(found.blend(mesh.triangles)), True
    return image[tuple(ndimage.distance_transform_edt(~drawn, return_distances=False, return_indices=True))]
