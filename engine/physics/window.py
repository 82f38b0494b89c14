"""MuJoCo's interactive viewer."""

import os
import sys
from collections.abc import Iterable

import mujoco

from simgen.core.errors import SimgenError


class Window:
    """Shows a model and its data, which the caller steps."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            raise SimgenError(
                "There is no display to open a window on. Render to an array, or watch a report's videos."
            )
        from mujoco import viewer  # which loads GLFW

        self._viewer = viewer.launch_passive(model, data, show_left_ui=False, show_right_ui=False)

    @property
    def is_open(self) -> bool:
        return bool(self._viewer.is_running())

    def sync(self) -> None:
        self._viewer.sync()

    def upload_meshes(self, meshes: Iterable[int]) -> None:
        for mesh in meshes if self.is_open else ():
            self._viewer.update_mesh(int(mesh))

    def close(self) -> None:
        self._viewer.close()
