"""Gymnasium's faces of the worlds."""

from typing import TYPE_CHECKING

from simgen.core.lazy import lazy

if TYPE_CHECKING:
    from simgen.envs.firm_env import FirmEnv

__all__ = ["FirmEnv"]

__getattr__, __dir__ = lazy(__name__, {"FirmEnv": "firm_env"})
