"""Random numbers inside kernels, as a pure function of a key.

A shopper's draws are keyed by (future, week, shopper, purpose, listing). So two branches meet the same people with the
same whims, whatever else has changed between them. This mapping is part of every stored run, and must never change.
"""

import math

import numpy as np

from simgen.physics.jit import kernel

(
    SEARCHES,
    STRAYS,
    CATEGORY,
    QUERY,
    ENTERS_AUCTION,
    CLICKS_AD,
    NOTICES,
    FORGETS,
    CLICKS,
    CHOOSES,
    LEAVES,
    BASKET,
    DEFECT,
    SATISFACTION,
    REVIEWS,
    RETURNS,
    RETURN_DELAY,
    CLAIMS,
    RANK,
) = range(19)


@kernel
def subkey(key: np.uint64, index: int) -> np.uint64:
    """The `index`-th output of SplitMix64 (Steele, Lea and Flood, 2014) from the state `key`."""
    z = key + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@kernel
def uniform(key: np.uint64, purpose: int, item: int) -> float:
    """Strictly between 0 and 1."""
    return (float(np.int64(subkey(key, (purpose << 32) + item) >> np.uint64(12))) + 0.5) * 2.0**-52


@kernel
def exponential(key: np.uint64, purpose: int, item: int) -> float:
    """The largest of weights divided by these is a Gumbel-max choice."""
    return -math.log(uniform(key, purpose, item))


@kernel
def bell(key: np.uint64, purpose: int, item: int) -> float:
    """Logistic, with mean 0 and standard deviation 1."""
    u = uniform(key, purpose, item)
    return math.log(u / (1 - u)) * (math.sqrt(3) / math.pi)
