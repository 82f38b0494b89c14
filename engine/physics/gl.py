"""Find an OpenGL back end that works here, and open contexts on it.

A broken driver kills the process instead of raising, so each candidate first draws a picture in a subprocess.
Contexts come straight from `mujoco.egl` and its siblings. `MUJOCO_GL` is read and never left changed, so the order of
imports does not matter and `mujoco.viewer` keeps its window. Importing this module loads neither MuJoCo nor GL.
"""

import ctypes.util
import importlib
import os
import subprocess
import sys
from contextlib import AbstractContextManager
from functools import cache
from typing import Protocol

from simgen.core.errors import SimgenError, quoted

HOW_TO_GET_GL = (
    "Images need OpenGL, but no GPU or display. On Debian or Ubuntu: apt-get install libegl1 libgl1 libgl1-mesa-dri. "
    "On Fedora: dnf install mesa-libEGL mesa-libGL mesa-dri-drivers. On macOS and Windows, run in a desktop session. "
    "Leave MUJOCO_GL unset to have a back end found."
)

# In order of preference. GLFW comes last because it needs a display.
_CANDIDATES = {"linux": ("egl", "osmesa", "glfw"), "darwin": ("cgl", "glfw")}.get(sys.platform, ("glfw",))
_GLFW_ALIAS = {"linux": "glx", "win32": "wgl"}.get(sys.platform, "glfw")
_ANY = ("", "enable", "enabled", "on", "true", "1")
_OFF = ("disable", "disabled", "off", "false", "0")
_LIBRARIES = {"egl": "EGL", "osmesa": "OSMesa"}

# Holds "<MUJOCO_GL>:<back end>", so that workers inherit the answer unless they are asked a different question.
_ANSWER = "SIMGEN_GL_FOUND"
_PROBE_TIMEOUT = 60.0  # s: a cold software driver on a busy machine takes a few, and a hung one never ends
_PROBE = """
import importlib, sys
import mujoco, numpy
context = importlib.import_module("mujoco." + sys.argv[1]).GLContext(8, 8)
context.make_current()
model = mujoco.MjModel.from_xml_string(
    '<mujoco><visual><quality shadowsize="0" offsamples="0"/></visual></mujoco>')
drawing = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, drawing)
view, image = mujoco.MjrRect(0, 0, 8, 8), numpy.zeros((8, 8, 3), numpy.uint8)
mujoco.mjr_rectangle(view, 1, 1, 1, 1)
mujoco.mjr_readPixels(image, None, view, drawing)
drawing.free()
context.free()
sys.exit(0 if image.any() else 1)
"""


class Context(Protocol):
    """What MuJoCo's `GLContext` classes have in common."""

    def as_current(self) -> AbstractContextManager[None]: ...

    def free(self) -> None: ...


@cache
def backend() -> str | None:
    """`egl`, `osmesa`, `cgl` or `glfw`, or None where nothing can draw.

    If `MUJOCO_GL` names a back end, only that one is tried. `MUJOCO_GL=disable` tries none.
    """
    asked, colon, found = os.environ.get(_ANSWER, "").rpartition(":")
    if not colon or asked != _requested() or found not in ("", *_CANDIDATES):
        found = next(filter(_draws, _candidates()), "")
        os.environ[_ANSWER] = f"{_requested()}:{found}"
    return found or None


def open_context(height: int, width: int) -> Context:
    """A new context, or a `SimgenError` that says how to get GL."""
    name = backend()
    if name is None:
        raise SimgenError(f"{_why_not()} {HOW_TO_GET_GL}")
    # A software driver's threads cost more than they gain on small images, and jobs run a process a core anyway.
    os.environ.setdefault("LP_NUM_THREADS", "0")
    try:
        context: Context = importlib.import_module(f"mujoco.{name}").GLContext(width, height)
    except (ImportError, AttributeError, OSError, RuntimeError) as error:
        raise SimgenError(
            f"OpenGL through {name} works in a new process but not in this one ({error}). If another library loads "
            f"OpenGL first, set MUJOCO_GL={name} and PYOPENGL_PLATFORM={name} before Python starts."
        ) from error
    return context


def survive_bad_setting() -> None:
    """Call before the first `import mujoco`, which raises if `MUJOCO_GL` is misspelt or names a missing library.

    In those two cases MuJoCo is imported here without GL, so that work on states goes on. Otherwise nothing is loaded.
    """
    if "mujoco" in sys.modules or _requested() in _ANY + _OFF:
        return
    library = _LIBRARIES.get(_requested())
    if _candidates() and (library is None or ctypes.util.find_library(library) or backend()):
        return
    setting = os.environ["MUJOCO_GL"]
    os.environ["MUJOCO_GL"] = "disable"
    try:
        importlib.import_module("mujoco")
    finally:
        os.environ["MUJOCO_GL"] = setting


def _requested() -> str:
    return os.environ.get("MUJOCO_GL", "").strip().lower()


def _candidates() -> tuple[str, ...]:
    name = "glfw" if _requested() == _GLFW_ALIAS else _requested()
    return tuple(candidate for candidate in _CANDIDATES if name in _ANY or name == candidate)


def _draws(name: str) -> bool:
    try:
        probe = subprocess.run(
            [sys.executable, "-P", "-c", _PROBE, name],  # -P: a user's own numpy.py must not shadow the real one
            env=os.environ | {"MUJOCO_GL": "disable"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PROBE_TIMEOUT,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return probe.returncode == 0


def _why_not() -> str:
    if _requested() in _OFF:
        return f"MUJOCO_GL={_requested()} switches rendering off."
    if not _candidates():
        return f"MUJOCO_GL is {quoted(_requested())}, which is not one of {', '.join(_CANDIDATES)} or disable."
    return f"No OpenGL back end works here (tried {', '.join(_candidates())})."
