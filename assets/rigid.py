"""One rigid piece of an asset, as data."""

from functools import lru_cache
from typing import Self

import numpy as np
import trimesh
from pydantic import Field, model_validator

from simgen.assets.geometry.painted import Painted
from simgen.core.packing import LENGTH_STEP, UV_STEP, unpack, unpack_picture
from simgen.core.specs import Spec
from simgen.physics.solids import Rgba, Vector

MAX_HULLS = 256


class Skin(Spec):
    """A texture: a JPEG, places in it with v upwards, and each face's three places."""

    picture: str
    uv: str
    faces: str


class Rigid(Spec):
    """The strings are arrays in the form of `simgen.core.packing`.

    Attributes:
        mass: In kilograms.
        center: Of the mass.
        gyration: The inertia about that, for each kilogram: xx, yy, zz, xy, xz and yz.
        color: All of it, or the mean of its `skin`.
        vertices, faces: The closed mesh that is seen.
        hulls: The corners of each convex part that collides.
    """

    mass: float = Field(gt=0, le=1000)
    center: Vector
    gyration: tuple[float, float, float, float, float, float]
    color: Rgba
    vertices: str
    faces: str
    hulls: tuple[str, ...] = Field(min_length=1, max_length=MAX_HULLS)
    skin: Skin | None = None

    def painted(self) -> Painted:
        """Shared by all callers, so not to be changed."""
        return _painted(self)

    def hull_corners(self) -> list[np.ndarray]:
        return [unpack(hull, 3, LENGTH_STEP) for hull in self.hulls]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        self.painted()
        if any(len(corners) < 4 or np.linalg.matrix_rank(corners - corners[0]) < 3 for corners in self.hull_corners()):
            raise ValueError("one of the hulls is flat. Import the asset again")
        least, middle, most = np.linalg.eigvalsh(np.take(self.gyration, [[0, 3, 4], [3, 1, 5], [4, 5, 2]]))
        if least <= 0 or least + middle < most:
            raise ValueError("no body has this gyration. Import the asset again")
        return self


@lru_cache(maxsize=64)
def _painted(rigid: Rigid) -> Painted:
    vertices = unpack(rigid.vertices, 3, LENGTH_STEP)
    mesh = trimesh.Trimesh(vertices, _indices(rigid.faces, vertices), process=False)
    if rigid.skin is None:
        return Painted(mesh, rigid.color)
    uv = unpack(rigid.skin.uv, 2, UV_STEP)
    if len(corners := uv[_indices(rigid.skin.faces, uv)]) != len(mesh.faces):
        raise ValueError("the skin has another number of faces than the mesh. Import the asset again")
    return Painted(mesh, (1.0, 1.0, 1.0, 1.0), uv=corners, texture=unpack_picture(rigid.skin.picture))


def _indices(text: str, into: np.ndarray) -> np.ndarray:
    faces = unpack(text, 3)
    if len(faces) < 4 or faces.min() < 0 or faces.max() >= len(into):
        raise ValueError("the faces are too few, or name vertices that are not there. Import the asset again")
    return faces
