"""Pictures of any moment of a scene, from its sizes and its state."""

import contextlib
import copy
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import mujoco
import numpy as np

from simgen.core.errors import InputError, unknown
from simgen.envs.staging import Lighting, PlacedCamera, with_cameras
from simgen.physics.batch import STATE
from simgen.physics.render import Renderer
from simgen.robots.build import PREFIX
from simgen.scenes.appearance import Appearance
from simgen.scenes.compile import CompiledScene, load_model
from simgen.scenes.liquid import LIQUID
from simgen.scenes.resize import Resizer
from simgen.scenes.room import SURFACES

_COMMON_SEGMENTS = ("room", "table", "robot")
_TO_OPENCV = np.array([1.0, -1.0, -1.0])  # MuJoCo's cameras have y up, and look along -z.


class Calibration(NamedTuple):
    """A pinhole camera as OpenCV has it: x right, y down and z ahead, with the first pixel's centre at (0, 0).

    Attributes:
        intrinsics: ``fx, fy, cx, cy`` in pixels. There is no distortion.
        pose: The camera's position and wxyz quaternion in the world, whose origin is the robot's base.
    """

    intrinsics: np.ndarray
    pose: np.ndarray


def check_cameras(scene: CompiledScene, cameras: Iterable[str], placed: Iterable[str] = ()) -> None:
    """Raise an `InputError` unless each of `cameras` is the scene's own, or else one of those `placed` in it."""
    model = load_model(scene.mjcf, visuals=True)
    known = [model.camera(index).name for index in range(model.ncam)]
    for name in placed:
        if name in known:
            raise InputError(f"The scene has a camera named {name} already. Give yours another name.")
        known.append(name)
    for name in cameras:
        if name not in known:
            raise unknown("camera", name, known)


def segment_names(scene: CompiledScene) -> list[str]:
    """What each number of a segmentation stands for: room, table, robot, the objects, their parts, a liquid."""
    parts = [f"{item.id}.{name}" for item in scene.objects for name, part in item.parts.items() if part.joint]
    return [*_COMMON_SEGMENTS, *(item.id for item in scene.objects), *parts, *[LIQUID] * bool(scene.liquid)]


class Cameras:
    """Draws states that were simulated elsewhere, so that only what is looked at is ever rendered.

    Args:
        model: A world's own model, with its visuals, to draw as it is. By default it draws a copy that it sizes itself.
        placed: Cameras to add to that copy, by name.
        lighting: A change to its light.
    """

    def __init__(
        self,
        scene: CompiledScene,
        resolution: tuple[int, int],
        quality: str = "fast",
        model: mujoco.MjModel | None = None,
        *,
        placed: Mapping[str, PlacedCamera] | None = None,
        lighting: Lighting | None = None,
    ) -> None:
        nominal = with_cameras(scene.mjcf, placed) if placed else load_model(scene.mjcf, visuals=True)
        self._owns_model = model is None
        self._model = copy.copy(nominal) if model is None else model
        if lighting:
            lighting.apply(self._model)
        self._data = mujoco.MjData(self._model)
        self._resizer = Resizer(nominal, [item.id for item in scene.objects])
        self._scene, self._quality = scene, quality
        self._renderers = [Renderer(self._model, resolution, quality)]
        self._segments: np.ndarray | None = None
        self._scales = np.empty(0)
        self._appearance: Appearance | None = None

    def show(self, scales: np.ndarray, state: np.ndarray, appearance: Appearance | None = None) -> None:
        """Set the moment that `render` draws. `state` is in `mj_getState` order."""
        self._appearance = appearance
        if not np.array_equal(scales, self._scales):
            self._scales = np.array(scales)
            if self._owns_model:
                self._resizer.apply(self._model, self._scales)
            for renderer in self._renderers:
                renderer.upload_meshes(self._resizer.meshes)
        mujoco.mj_setState(self._model, self._data, state, STATE)
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_flex(self._model, self._data)
        mujoco.mj_camlight(self._model, self._data)

    def render(self, camera: str) -> np.ndarray:
        with self._dressed():
            return self._renderers[0].render(self._data, camera)

    def measure(self, camera: str) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's depth along the camera's axis in metres (0 for nothing), and its index in `segment_names`."""
        if self._segments is None:
            self._segments = _segments_by_geom(self._scene, self._model)
            if self._quality != "fast":
                self._renderers.append(Renderer(self._model, self._renderers[0].resolution))
        with self._dressed():
            depth, geoms = self._renderers[-1].measure(self._data, camera)
        return depth, self._segments[geoms]

    def calibration(self, camera: str) -> Calibration:
        height, width = self._renderers[0].resolution
        with self._dressed():
            focal = height / 2 / math.tan(math.radians(self._model.camera(camera).fovy[0]) / 2)
        seen, quat = self._data.camera(camera), np.empty(4)
        mujoco.mju_mat2Quat(quat, (seen.xmat.reshape(3, 3) * _TO_OPENCV).ravel())
        return Calibration(np.array([focal, focal, (width - 1) / 2, (height - 1) / 2]), np.append(seen.xpos, quat))

    def close(self) -> None:
        for renderer in self._renderers:
            renderer.close()

    @contextlib.contextmanager
    def _dressed(self) -> Iterator[None]:
        if self._appearance is None:
            yield
            return
        with self._appearance.worn_by(self._model):
            mujoco.mj_camlight(self._model, self._data)
            yield


def _segments_by_geom(scene: CompiledScene, model: mujoco.MjModel) -> np.ndarray:
    """For the geoms, then the flexes, and last the id -1."""
    names = segment_names(scene)
    by_body = np.zeros(model.nbody, np.uint16)
    by_body[[model.body(PREFIX + link.name).id for link in scene.robot.links]] = names.index("robot")
    if scene.liquid:
        first = model.body(f"{names.pop()}/0").id
        by_body[first : first + scene.liquid.particles] = len(names)
    for number in range(len(_COMMON_SEGMENTS), len(names)):
        by_body[model.body(names[number]).id] = number
    flexes = [names.index(item.id) for item in scene.objects if item.soft]
    segments = np.append(by_body[model.geom_bodyid], np.array([*flexes, 0], np.uint16))
    segments[[model.geom(name).id for name in SURFACES["table"]]] = names.index("table")
    return segments
