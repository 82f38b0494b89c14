"""How one episode looks: its cameras, its light, and what covers the table, the walls and the floor.

An appearance is put on a model only while a picture is taken, so it can change no bit of the physics.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import mujoco
import numpy as np

from simgen.core import splits
from simgen.physics.solids import Vector
from simgen.physics.spatial import compose, quaternion, rotate, times, turn
from simgen.scenes.finishes import Finish, material_name
from simgen.scenes.room import FRONT_CAMERA, KEY_LIGHT, SURFACES

# How far each may stray to either side. The front camera's limits keep the hand and the middle of the table in view.
ORBIT, ELEVATION = 0.2, 0.09  # rad about what the front camera looks at
DISTANCE, ZOOM = 0.05, 0.05  # as a share of how far it stands from that, and of every camera's field of view
WOBBLE, SHIFT = 0.02, 0.004  # rad and m on each axis of every camera, as after mounting it anew
SLANT = 0.4  # of the key light's direction along x and y, for a unit of its fall
BRIGHTNESS, WARMTH, AMBIENT = 0.35, 0.25, 0.22  # as shares

# Muted, so that no surface swallows an object of a colour that an instruction names.
_FINISHES: dict[str, tuple[tuple[str, Vector], ...]] = {
    "table": (
        ("grain", (0.82, 0.70, 0.55)),
        ("grain", (0.70, 0.52, 0.42)),
        ("speckle", (0.72, 0.72, 0.70)),
        ("plain", (0.62, 0.70, 0.78)),
        ("grain", (0.60, 0.47, 0.34)),
        ("speckle", (0.45, 0.50, 0.55)),
        ("checks", (0.82, 0.76, 0.72)),
        ("speckle", (0.56, 0.66, 0.60)),
        ("grain", (0.88, 0.82, 0.72)),
        ("tiles", (0.74, 0.80, 0.70)),
        ("planks", (0.76, 0.62, 0.46)),
        ("plain", (0.38, 0.37, 0.38)),
    ),
    "walls": (
        ("plain", (0.70, 0.78, 0.85)),
        ("plain", (0.78, 0.66, 0.76)),
        ("bricks", (0.74, 0.47, 0.37)),
        ("plain", (0.90, 0.82, 0.64)),
        ("tiles", (0.62, 0.80, 0.80)),
        ("planks", (0.55, 0.62, 0.72)),
        ("plain", (0.58, 0.72, 0.56)),
        ("planks", (0.72, 0.56, 0.40)),
        ("speckle", (0.62, 0.62, 0.62)),
        ("bricks", (0.80, 0.76, 0.58)),
        ("plain", (0.34, 0.42, 0.55)),
        ("bricks", (0.66, 0.68, 0.72)),
    ),
    "floor": (
        ("plain", (0.45, 0.47, 0.50)),
        ("tiles", (0.42, 0.55, 0.56)),
        ("planks", (0.58, 0.42, 0.28)),
        ("tiles", (0.78, 0.76, 0.72)),
        ("checks", (0.36, 0.40, 0.48)),
        ("planks", (0.34, 0.27, 0.24)),
        ("speckle", (0.52, 0.52, 0.50)),
        ("tiles", (0.72, 0.50, 0.38)),
    ),
}


class Appearance(NamedTuple):
    """Each number is from -1 to 1, as a share of its limit. `wobble` and `shift` are on the camera's own axes."""

    finishes: dict[str, Finish]
    orbit: float
    elevation: float
    distance: float
    zoom: float
    brightness: float
    warmth: float
    ambient: float
    slant: Vector
    wobble: Vector
    shift: Vector

    @classmethod
    def draw(cls, random: np.random.Generator, split: splits.Split | None) -> "Appearance":
        """The two splits share no finish of any surface, and no band of any number."""

        def number() -> float:
            return splits.signed(random.random(), split)

        def vector() -> Vector:
            return number(), number(), number()

        chosen = {name: splits.choose(options, random.random(), split) for name, options in _FINISHES.items()}
        return cls(
            finishes={name: Finish(pattern, (*color, 1.0)) for name, (pattern, color) in chosen.items()},
            orbit=number(),
            elevation=number(),
            distance=number(),
            zoom=number(),
            brightness=number(),
            warmth=number(),
            ambient=number(),
            slant=(number(), number(), 0.0),
            wobble=vector(),
            shift=vector(),
        )

    @contextmanager
    def worn_by(self, model: mujoco.MjModel) -> Iterator[None]:
        """Change the model from how it is now, and change it back afterwards. Call `mj_camlight` within."""
        fields = [model.geom_matid, model.geom_rgba, model.cam_pos, model.cam_quat, model.cam_fovy]
        fields += [model.light_dir, model.light_diffuse, model.vis.headlight.ambient]
        before = [field.copy() for field in fields]
        try:
            self._cover(model)
            self._move_cameras(model)
            self._light(model)
            yield
        finally:
            for field, value in zip(fields, before, strict=True):
                field[:] = value

    def _cover(self, model: mujoco.MjModel) -> None:
        for surface, finish in self.finishes.items():
            for geom in map(model.geom, SURFACES[surface]):
                geom.matid, geom.rgba = model.material(material_name(finish.pattern)).id, finish.color

    def _move_cameras(self, model: mujoco.MjModel) -> None:
        front, target = model.camera(FRONT_CAMERA), model.stat.center
        right = rotate(quaternion(front.quat), (1.0, 0.0, 0.0))
        swing = compose(turn((0.0, 0.0, ORBIT * self.orbit)), turn(times(right, ELEVATION * self.elevation)))
        front.pos = target + times(rotate(swing, tuple(front.pos - target)), 1 + DISTANCE * self.distance)
        front.quat = compose(swing, quaternion(front.quat))
        for camera in map(model.camera, range(model.ncam)):
            camera.pos += rotate(quaternion(camera.quat), times(self.shift, SHIFT))
            camera.quat = compose(quaternion(camera.quat), turn(times(self.wobble, WOBBLE)))
            camera.fovy *= 1 + ZOOM * self.zoom

    def _light(self, model: mujoco.MjModel) -> None:
        key = model.light(KEY_LIGHT)
        direction = key.dir + times(self.slant, SLANT)
        key.dir = direction / np.linalg.norm(direction)
        model.light_diffuse *= (1 + BRIGHTNESS * self.brightness) * (1 + WARMTH * self.warmth * np.array([1, 0, -1]))
        model.vis.headlight.ambient *= 1 + AMBIENT * self.ambient
