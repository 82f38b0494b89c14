"""The versions on which bit-for-bit results depend. They are stored with every dataset and checkpoint."""

import functools
import platform
from collections.abc import Mapping
from importlib import metadata

LIBRARIES = ("simgen", "mujoco", "numba", "numpy")


def versions() -> dict[str, str]:
    """Return the versions of `LIBRARIES` and ``python``, and the ``platform``, without importing any library."""
    system = f"{platform.system()}-{platform.machine()}".lower()
    return {name: _installed(name) for name in LIBRARIES} | {"python": platform.python_version(), "platform": system}


def drift(stored: Mapping[str, str]) -> list[str]:
    """Describe each of the `stored` versions that differs from this process's, as in ``mujoco 4.2.0, now 4.2.1``."""
    return [f"{name} {stored[name]}, now {now}" for name, now in versions().items() if stored.get(name, now) != now]


@functools.cache
def _installed(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "missing"
