"""Say how to install an extra, in place of an import error."""

import os
import shlex
import sys
from importlib.util import find_spec

from simgen.core.errors import InputError


class MissingExtra(InputError):
    """What was asked for needs a package that is not installed."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """Raise a `MissingExtra` unless each of `modules` is installed. None of them is imported."""
    if not all(map(_is_installed, modules)):
        raise MissingExtra(f"{purpose} needs the {extra} extra: {_installer()} 'simgen[{extra}]'")


def _is_installed(module: str) -> bool:
    found = find_spec(module)
    return found is not None and found.origin is not None  # A user's folder of logs, such as tensorboard/, has none.


def _installer() -> str:
    """For this very interpreter. simgen is on no index, so its name means it only where it is installed already."""
    python = shlex.quote(os.path.abspath(sys.executable))
    return f"{python} -m pip install" if _is_installed("pip") else f"uv pip install --python {python}"
