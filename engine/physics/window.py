"""MuJoCo's interactive viewer, opened only where it can work and closed before Python exits.

Left to itself, the viewer waits for ever when GLFW cannot start, ends the process when there is no OpenGL, hangs if
the window is closed during a mesh's upload, and races with GLFW's shutdown if its thread is still drawing at exit.
"""

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from functools import cache
from typing import Any

import mujoco

from simgen.core.errors import SimgenError

_ELSE = "Without a window, use render_mode='rgb_array', or watch the videos in a report of `simgen generate`."
_PROBE_TIMEOUT = 20.0  # s: a display that takes the connection and never answers would be waited on for ever
_CLOSE_TIMEOUT = 20.0  # s: a software driver's first frame can take several
_STRANDED = 1.0  # s after the last frame, by when an upload that was served has returned
_POLL = 0.05  # s
_NO_DISPLAY = 3
_PROBE = f"""
import sys, glfw
if not glfw.init():
    sys.exit({_NO_DISPLAY})
glfw.window_hint(glfw.VISIBLE, False)
window = glfw.create_window(8, 8, "", None, None)
glfw.terminate()
sys.exit(0 if window else 1)
"""


def has_display() -> bool:
    """Whether there is anywhere to try opening a window. It is quick, and `check_display` is sure."""
    if sys.platform == "darwin":
        return "MJPYTHON_BIN" in os.environ  # which mjpython sets for the interpreter that it starts
    return sys.platform != "linux" or bool(_displays())


def _displays() -> list[str]:
    return [f"{name}={os.environ[name]}" for name in ("DISPLAY", "WAYLAND_DISPLAY") if os.environ.get(name)]


def check_display() -> None:
    """Raise a `SimgenError` that says what to do, unless a window can open here."""
    if sys.platform == "darwin":
        if not has_display():
            raise SimgenError(
                "On macOS, MuJoCo's viewer needs mjpython, which comes with MuJoCo. Use it in place of python, as in: "
                "mjpython -m simgen view pick_place"
            )
        return
    if not has_display():
        raise SimgenError(f"There is no display to open a window on: DISPLAY is not set. {_ELSE}")
    _probe(" ".join(_displays()) or "this desktop")


@cache
def _probe(display: str) -> None:
    """Open a hidden window in a process that may crash. Only a success is remembered."""
    try:
        status = subprocess.run(
            [sys.executable, "-P", "-c", _PROBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PROBE_TIMEOUT,
            check=False,
        ).returncode
    except subprocess.TimeoutExpired:
        status = _NO_DISPLAY
    if status == _NO_DISPLAY:
        raise SimgenError(f"The display ({display}) does not answer. Point DISPLAY at a running one. {_ELSE}")
    if status:
        raise SimgenError(
            f"The display ({display}) cannot open an OpenGL window. On Debian or Ubuntu: "
            f"apt-get install libgl1 libglx-mesa0 libgl1-mesa-dri. {_ELSE}"
        )


class Window:
    """Shows a model and its data, which the caller steps. Once it is closed, by anyone, every method does nothing.

    Raises:
        SimgenError: If no window can open here.
    """

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        check_display()
        self._uploading = threading.Lock()
        earlier = set(threading.enumerate())
        self._viewer = _launch(model, data, self._uploading)
        # The viewer's handle does not give its thread away. On macOS there is none: it draws on the main one.
        self._threads = [each for each in set(threading.enumerate()) - earlier if "_launch_internal" in each.name]
        atexit.register(self.close)  # after the viewer's own handlers, so that it runs before GLFW is shut down
        with self._viewer.lock():
            mujoco.mjv_defaultFreeCamera(model, self._viewer.cam)  # left alone, it ignores the model's angles
            self._viewer.opt.sitegroup[:] = 0

    @property
    def is_open(self) -> bool:
        return bool(self._viewer.is_running())

    def sync(self) -> None:
        """Show the present state, and write any push from the mouse into the data."""
        self._viewer.sync()

    def upload_meshes(self, meshes: Iterable[int]) -> None:
        """Show these meshes as they now are in the model."""
        if not self.is_open:
            return

        def upload() -> None:
            with self._uploading:
                for mesh in meshes:
                    self._viewer.update_mesh(int(mesh))

        # Each upload waits for the next frame, and for ever if the window closes first. So another thread waits.
        uploader = threading.Thread(target=upload, daemon=True)
        uploader.start()
        while uploader.is_alive() and self.is_open:
            uploader.join(_POLL)

    def close(self) -> None:
        """Close the window, and wait until it has stopped drawing."""
        self._viewer.close()
        for thread in self._threads:
            thread.join(_CLOSE_TIMEOUT)
        atexit.unregister(self.close)


def _launch(model: mujoco.MjModel, data: mujoco.MjData, uploading: threading.Lock) -> Any:
    """A passive viewer that is not destroyed while `uploading` is held.

    Destroying one with an upload still waiting blocks for ever, with the GIL held. No public hook comes between the
    last frame and that, hence the private class. Such a window is left for GLFW to take down at exit.
    """
    from mujoco import viewer  # which loads GLFW

    original = viewer._Simulate

    def destroy(self: Any) -> None:
        if uploading.acquire(timeout=_STRANDED):
            original.destroy(self)
            uploading.release()

    viewer._Simulate = type("Simulate", (original,), {"destroy": destroy})
    try:
        return viewer.launch_passive(model, data, show_left_ui=False, show_right_ui=False)
    finally:
        viewer._Simulate = original
