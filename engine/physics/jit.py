"""Compile kernels once, and keep them on disk until anything that went into them changes.

Numba's own cache looks only at the file of the function that it compiled. Here the cache's folder is named by a hash
of everything that the function reaches: its callees' sources, and the constants and struct layouts that they use.
"""

import atexit
import hashlib
import inspect
import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import mujoco
import numba
import numpy as np
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Without the runtime a kernel cannot allocate, so nothing leaks when MuJoCo unwinds out of one on an error.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """Let compiled code call `function`. Called from Python, it stays an ordinary function."""
    register_jitable(**_OPTIONS, no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)
    return function


def inlined_kernel(function: Function) -> Function:
    """A `kernel` that is copied into its caller, where passing it a tuple of many arrays would cost more."""
    register_jitable(**_OPTIONS, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)(function)
    return function


def compile_callback(function: Callable[..., None], signature: Any) -> Any:
    """Compile `function` as a C function. The result has its `address`, and must outlive every call."""
    with _cache_for(function):
        return numba.cfunc(signature, cache=True, **_OPTIONS)(function)


def compile_entry(function: Function) -> Function:
    """Compile `function` for Python to call, at its first call."""
    with _cache_for(function):
        compiled: Function = numba.njit(cache=True, **_OPTIONS)(function)
    return compiled


@cache
def cache_folder() -> Path:
    """`$SIMGEN_CACHE`, or `simgen` in the user's cache folder. Where that cannot be written, a temporary one."""
    home = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    chosen = os.path.expanduser(os.environ.get("SIMGEN_CACHE") or os.path.join(home, "simgen"))
    if not chosen.startswith("~") and _can_write(Path(chosen) / "kernels"):  # A user with no home keeps the ~.
        return Path(chosen).absolute()
    if hasattr(os, "getuid") and _can_write(own := Path(tempfile.gettempdir(), f"simgen-{os.getuid()}"), 0o700):
        # Numba runs what it finds there, so a folder that someone else could have filled will not do.
        status = own.lstat()
        if status.st_uid == os.getuid() and stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o077:
            return own
    return _scratch()


@cache
def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of all that compiling `function` depends on."""
    parts = [mujoco.__version__, numba.__version__, repr(_OPTIONS), *_ingredients(function, set())]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def _ingredients(value: Any, seen: set[int]) -> Iterator[str]:
    value = inspect.unwrap(value)  # an intrinsic wraps the function that generates its code
    if isinstance(value, FunctionType):
        if id(value) in seen:
            return
        seen.add(id(value))
        yield inspect.getsource(value)
        names = [name for name in value.__code__.co_names if name in value.__globals__]
        for used in [value.__globals__[name] for name in names] + [c.cell_contents for c in value.__closure__ or ()]:
            yield from _ingredients(used, seen)
    elif isinstance(value, numba.types.ExternalFunction):
        yield f"{value.symbol}{value.sig}"
    elif isinstance(value, int | float | str | tuple | np.dtype):
        yield repr(value)
    elif isinstance(value, ModuleType) and value.__name__.startswith("simgen"):
        raise TypeError(f"A kernel must import names from {value.__name__}, not the module, or edits go unnoticed.")


@contextmanager
def _cache_for(function: Callable[..., Any]) -> Iterator[None]:
    # Numba reads this setting when a function is decorated.
    config: Any = numba.config
    before = config.CACHE_DIR
    folder = cache_folder() / "kernels" / fingerprint(function)
    config.CACHE_DIR = str(folder if _can_write(folder) else _scratch())
    try:
        yield
    finally:
        config.CACHE_DIR = before


def _can_write(folder: Path, mode: int = 0o777) -> bool:
    try:
        folder.mkdir(mode, parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)


def _scratch() -> Path:
    """A folder that lasts as long as this process."""
    folder = tempfile.mkdtemp(prefix="simgen-kernels-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
