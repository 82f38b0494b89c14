"""What is random after a robot's fork. Each draw is keyed by its step, so arms that part ways still share them."""

import contextlib
import random
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from simgen.core.seeding import rng
from simgen.datasets.actors import seed_policy
from simgen.robots.action_space import action_strides
from simgen.world.worlds import Worlds

# Legacy calls are the point here: they are the generator that a user's `np.random.normal` draws from.
# ruff: noqa: NPY002


def noise_scales(worlds: Worlds) -> np.ndarray:
    """For each number of an action, the change that equals a full step of a delta mode. The gripper has none."""
    return action_strides(worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode)


def noise_at(future: int, step: int, size: int) -> np.ndarray:
    return rng(future, "actuation", step).standard_normal(size)


def with_seeded_globals(call: Callable[[], Any], future: int, step: int) -> tuple[Any, bool]:
    """Seed the global generators of Python, NumPy and torch, and return `call()` and whether it drew from any."""
    seed_policy(future, step)
    before = _positions()
    result = call()
    return result, _positions() != before


def _positions() -> tuple[Any, ...]:
    torch, numpy = sys.modules.get("torch"), np.random.get_state(legacy=False)["state"]
    devices = torch.cuda.get_rng_state_all() if torch and torch.cuda.is_initialized() else []
    states = [state.numpy().tobytes() for state in (torch.get_rng_state(), *devices)] if torch else []
    return random.getstate(), numpy["pos"], numpy["key"][0], *states


@contextlib.contextmanager
def globals_kept() -> Iterator[None]:
    """Leave the caller's generators as they were."""
    python, numpy, torch = random.getstate(), np.random.get_state(), sys.modules.get("torch")
    try:
        with torch.random.fork_rng(devices=[]) if torch else contextlib.nullcontext():
            yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
