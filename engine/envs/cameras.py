"""Pictures of any moment of a scene, from its sizes and its state."""

import copy

import mujoco
import numpy as np

from simgen.core.errors import unknown
from simgen.physics.batch import STATE
from simgen.physics.render import Renderer
from simgen.scenes.appearance import Appearance
from simgen.scenes.compile import CompiledScene, load_model
from simgen.scenes.resize import Resizer


def check_cameras(scene: CompiledScene, cameras: tuple[str, ...] | list[str]) -> None:
    model = load_model(scene.mjcf, visuals=True)
    known = [model.camera(index).name for index in range(model.ncam)]
    for name in cameras:
        if name not in known:
            raise unknown("camera", name, known)


class Cameras:
    """Draws states that were simulated elsewhere, so that only what is looked at is ever rendered.

    Args:
        model: A world's own model, with its visuals, to draw as it is. By default it draws a copy that it sizes itself.
    """

    def __init__(
        self,
        scene: CompiledScene,
        resolution: tuple[int, int],
        quality: str = "fast",
        model: mujoco.MjModel | None = None,
    ) -> None:
        nominal = load_model(scene.mjcf, visuals=True)
        self._owns_model = model is None
        self._model = copy.copy(nominal) if model is None else model
        self._data = mujoco.MjData(self._model)
        self._resizer = Resizer(nominal, [item.id for item in scene.objects])
        self._renderer = Renderer(self._model, resolution, quality)
        self._scales = np.empty(0)
        self._appearance: Appearance | None = None

    def show(self, scales: np.ndarray, state: np.ndarray, appearance: Appearance | None = None) -> None:
        """Set the moment that `render` draws. `state` is in `mj_getState` order."""
        self._appearance = appearance
        if not np.array_equal(scales, self._scales):
            self._scales = np.array(scales)
            if self._owns_model:
                self._resizer.apply(self._model, self._scales)
            self._renderer.upload_meshes(self._resizer.meshes)
        mujoco.mj_setState(self._model, self._data, state, STATE)
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_camlight(self._model, self._data)

    def render(self, camera: str) -> np.ndarray:
        if self._appearance is None:
            return self._renderer.render(self._data, camera)
        with self._appearance.worn_by(self._model):
            mujoco.mj_camlight(self._model, self._data)
            return self._renderer.render(self._data, camera)

    def close(self) -> None:
        self._renderer.close()
