"""The versions on which bit-for-bit results depend. They are stored with every dataset and checkpoint."""

import functools
import platform
from collections.abc import Mapping
from importlib import metadata

LIBRARIES = ("simgen", "mujoco", "numba", "numpy")
OPTIONAL = ("genesis-world",)  # named only where they are installed


def versions() -> dict[str, str]:
    """Return the versions of `LIBRARIES` and ``python``, and the ``platform``, without importing any library."""
    system = f"{platform.system()}-{platform.machine()}".lower()
    names = (*LIBRARIES, *(name for name in OPTIONAL if _installed(name) != "missing"))
    return {name: _installed(name) for name in names} | {"python": platform.python_version(), "platform": system}


def drift(stored: Mapping[str, str]) -> list[str]:
    """Describe each of the `stored` versions that differs from this process's, as in ``mujoco 4.2.0, now 4.2.1``."""
    return [f"{name} {stored[name]}, now {now}" for name, now in versions().items() if stored.get(name, now) != now]


@functools.cache
def _installed(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "missing"
