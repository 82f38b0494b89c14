"""What a user may add to a compiled scene for its pictures: cameras of their own, and another light."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, Self

import mujoco
import numpy as np
from pydantic import Field, model_validator

from simgen.assets.modelling import compile_with_skins
from simgen.core.specs import Spec
from simgen.robots.build import TOOL_SITE
from simgen.scenes.room import KEY_LIGHT

Metres = Annotated[float, Field(ge=-100, le=100)]
Point = tuple[Metres, Metres, Metres]

_VERTICAL = 1e-6  # rad from the z axis, within which z cannot be the image's up


class PlacedCamera(Spec):
    """A camera at `position` that looks at `look_at`, with z up in its image, or x if it looks along z.

    Attributes:
        fov: The vertical field of view, in degrees.
        mount: Whose frame the two points are in, and what the camera moves with.
    """

    position: Point
    look_at: Point
    fov: float = Field(50.0, ge=1, le=170)
    mount: Literal["world", "tool"] = "world"

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if math.dist(self.position, self.look_at) < 1e-6:
            raise ValueError("look_at must differ from position")
        return self

    @property
    def axes(self) -> np.ndarray:
        """The rotation from MuJoCo's camera frame (x right, y up, looking along -z) to the mount's."""
        back = np.subtract(self.position, self.look_at) / math.dist(self.position, self.look_at)
        right = np.cross((1, 0, 0) if math.hypot(*back[:2]) < _VERTICAL else (0, 0, 1), back)
        right /= np.linalg.norm(right)
        return np.column_stack([right, np.cross(back, right), back])


class Lighting(Spec):
    """A change to the room's light.

    Attributes:
        brightness, ambient: Factors on the lamps, and on the light that comes from everywhere.
        warmth: From -1, which takes out the lamps' red and doubles their blue, to 1, which does the reverse.
        direction: The way in which the key light shines. It must be downwards.
    """

    brightness: float = Field(1.0, ge=0, le=10)
    ambient: float = Field(1.0, ge=0, le=10)
    warmth: float = Field(0.0, ge=-1, le=1)
    direction: Point | None = None

    @model_validator(mode="after")
    def _shines_down(self) -> Self:
        if self.direction is not None and self.direction[2] > -1e-3:
            raise ValueError("the light must shine downwards, as in direction: [0.5, 0, -1]")
        return self

    def apply(self, model: mujoco.MjModel) -> None:
        lamps = self.brightness * (1 + self.warmth * np.array([1, 0, -1]))
        model.light_diffuse *= lamps
        model.vis.headlight.diffuse *= lamps
        model.vis.headlight.ambient *= self.ambient
        if self.direction is not None:
            model.light(KEY_LIGHT).dir = np.divide(self.direction, np.linalg.norm(self.direction))


def with_cameras(mjcf: str, cameras: Mapping[str, PlacedCamera]) -> mujoco.MjModel:
    """The scene's model, with its visuals and these cameras too. Its states are those of the scene as it was."""
    spec = mujoco.MjSpec.from_string(mjcf)
    tool = spec.site(TOOL_SITE)
    for name, camera in cameras.items():
        quat = np.empty(4)
        mujoco.mju_mat2Quat(quat, camera.axes.ravel())
        holder = spec.worldbody if camera.mount == "world" else tool.parent
        added = holder.add_camera(name=name, pos=camera.position, quat=quat, fovy=camera.fov)
        if camera.mount == "tool":
            added.set_frame(holder.add_frame(pos=tool.pos, quat=tool.quat))
    return compile_with_skins(spec)
