"""Compile kernels once, and keep them on disk until anything that went into them changes.

Numba's own cache looks only at the file of the function that it compiled. Here the cache's folder is named by a hash
of everything that the function reaches: its callees' sources, and the constants and struct layouts that they use.
"""

import atexit
import hashlib
import inspect
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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


def compile_callback(function: Callable[..., None], signature: Any) -> Any:
    """Compile `function` as a C function. The result has its `address`, and must outlive every call."""
    with _cache_for(function):
        return numba.cfunc(signature, cache=True, **_OPTIONS)(function)


def compile_entry(function: Function) -> Function:
    """Compile `function` for Python to call, at its first call."""
    with _cache_for(function):
        compiled: Function = numba.njit(cache=True, **_OPTIONS)(function)
    return compiled


def cache_folder() -> Path:
    """`$SIMGEN_CACHE`, or `simgen` in the user's cache folder."""
    if chosen := os.environ.get("SIMGEN_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "simgen"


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
    config.CACHE_DIR = str(_writable(folder))
    try:
        yield
    finally:
        config.CACHE_DIR = before


def _writable(folder: Path) -> Path:
    """`folder`, or where that cannot be written, one that lasts as long as this process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    except OSError:
        pass
    scratch = tempfile.mkdtemp(prefix="simgen-kernels-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    return Path(scratch)
