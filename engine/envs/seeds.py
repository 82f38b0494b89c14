"""Checks on seeds and counts, and which seed each world of a vector environment gets."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import VectorEnv

from simgen.core.errors import InputError, quoted

MAX_WORLDS = 65_536


def checked_seed(seed: Any) -> int | None:
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0):
        raise InputError(f"A seed is a whole number, 0 or more, not {quoted(seed)}.")
    return None if seed is None else int(seed)


def checked_count(name: str, value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not 1 <= value <= MAX_WORLDS:
        raise InputError(f"{name} is a whole number from 1 to {MAX_WORLDS}, not {quoted(value)}.")
    return operator.index(value)


def worlds_to_reset(
    env: VectorEnv, seed: int | Sequence[int | None] | None, options: dict[str, Any] | None, *, started: bool
) -> list[tuple[int, int | None]]:
    """Each world that `env.reset` should reset, with its seed, or None if it goes on to its next episode."""
    mask = np.asarray((options or {}).get("reset_mask", np.ones(env.num_envs, bool)))
    if mask.shape != (env.num_envs,) or mask.dtype != bool:
        raise InputError(f"reset_mask is an array of {env.num_envs} booleans, not {quoted(mask)}.")
    if not (started or mask.all()):
        raise ResetNeeded("Reset every world before resetting some.")
    if isinstance(seed, Sequence | np.ndarray):
        seeds = [checked_seed(each) for each in seed]
        if len(seeds) != env.num_envs:
            raise InputError(f"There are {len(seeds)} seeds for {env.num_envs} worlds.")
    else:
        first = checked_seed(seed)
        VectorEnv.reset(env, seed=first)
        seeds = [None if first is None else first + i for i in range(env.num_envs)]
    return [
        (world, int(env.np_random.integers(2**63)) if seeds[world] is None and not started else seeds[world])
        for world in np.flatnonzero(mask).tolist()
    ]
