"""Find what a user names as ``module:attribute``. Only a command's own keys come here, never the text of a file."""

import functools
import hashlib
import importlib
import inspect
import operator
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from simgen.core.errors import InputError, unknown

_CONSTANT = str | int | float | tuple | np.ndarray
_DEPTH = 5  # of attributes within attributes, that a fingerprint follows


def imported(name: str, kind: str, built_in: Iterable[str]) -> Any:
    """`kind` says what it is for, and `built_in` what else could have been named, in case of an error."""
    module, colon, attribute = name.partition(":")
    if not colon or not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise InputError(f"{unknown(kind, name, built_in)} Or name your own as module:callable.")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # Last, so that a user's files shadow no library.
    try:
        return operator.attrgetter(attribute)(importlib.import_module(module))
    except Exception as error:
        raise InputError(
            f"Cannot load the {kind} {name} ({type(error).__name__}: {error}). "
            "Its module must import from Python's path or the current folder."
        ) from error


def name_of(given: Any) -> str:
    """Text as it is, and for anything else the ``module:attribute`` of it or of its class."""
    named = given if hasattr(given, "__qualname__") else type(given)
    return given if isinstance(given, str) else f"{named.__module__}:{named.__qualname__}"


def fingerprint(given: Any) -> str:
    """A digest of a user's code and of the plain data that it holds, so that results are not kept across a change.

    Of a ``module:attribute``, it covers that module's file and the one that defines it. Of an object, it covers the
    latter, and its attributes or the variables that it reads. It cannot see a file of weights.
    """
    if isinstance(given, str):
        found = imported(given, "name", ())
        return hashlib.sha256(_source(sys.modules[given.partition(":")[0]]) + _source(found)).hexdigest()[:16]

    def described(value: Any, depth: int) -> Any:
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return hashlib.sha256(value.tobytes()).hexdigest()
        if value is None or isinstance(value, str | int | float | bytes | np.generic | os.PathLike):
            return repr(value)
        if depth == 0 or inspect.ismodule(value):
            return None
        if isinstance(value, functools.partial):
            parts: Any = [value.func, value.args, value.keywords]
        elif inspect.ismethod(value):
            parts = [value.__func__, value.__self__]
        elif inspect.isfunction(value):
            code, read = value.__code__, inspect.getclosurevars(value)
            constants = {name: each for name, each in read.globals.items() if isinstance(each, _CONSTANT)}
            parts = [code.co_code, code.co_consts, value.__defaults__, read.nonlocals, constants]
        elif isinstance(value, Mapping):
            parts = [each for pair in value.items() for each in pair]
        elif isinstance(value, list | tuple):
            parts = value
        elif isinstance(value, type):
            parts = [each for name, each in vars(value).items() if not name.startswith(("__", "_abc"))]
        else:
            parts = [getattr(value, "__dict__", None)]
        return [described(part, depth - 1) for part in parts]

    held = [described(each, _DEPTH) for each in (given, type(given))]
    return hashlib.sha256(_source(given) + repr(held).encode()).hexdigest()[:16]


def _source(code: Any) -> bytes:
    while isinstance(code, functools.partial):
        code = code.func
    named = inspect.ismodule(code) or inspect.isclass(code) or inspect.isroutine(code)
    try:
        return Path(inspect.getsourcefile(inspect.unwrap(code) if named else type(code)) or "").read_bytes()
    except (OSError, TypeError):
        return b""  # as in a notebook
