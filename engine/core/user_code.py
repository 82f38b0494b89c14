"""Find what a user names as ``module:attribute``. Only a command's own keys come here, never the text of a file."""

import importlib
import operator
import os
import sys
from collections.abc import Iterable
from typing import Any

from simgen.core.errors import InputError, unknown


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
