"""A package's public names, each imported only when it is first used."""

import importlib
import sys
from collections.abc import Callable, Mapping
from typing import Any


def lazy(package: str, homes: Mapping[str, str]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The package's ``__getattr__`` and ``__dir__``. A name's home is ``module``, or ``module:name`` if it differs."""

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module, _, own = homes[name].partition(":")
        return getattr(importlib.import_module(f"{package}.{module}"), own or name)

    return get, lambda: sorted({*vars(sys.modules[package]), *homes})
