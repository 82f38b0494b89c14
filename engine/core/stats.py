"""Intervals, so that every rate can be reported with its uncertainty."""

import math
from statistics import NormalDist

from simgen.core.errors import InputError


def wilson(successes: int, n: int, confidence: float = 0.95) -> tuple[float, float]:
    """Return the Wilson score interval for a success rate. With no trials it is ``(0, 1)``.

    Unlike the normal approximation, it keeps a sensible width at 0 of n and at n of n.
    """
    if not 0 <= successes <= n:
        raise InputError(f"Successes must lie between 0 and the number of trials, not {successes} of {n}.")
    if not 0 < confidence < 1:
        raise InputError(f"A confidence level lies between 0 and 1, such as 0.95, not {confidence}.")
    if n == 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z**2 / 2) / (n + z**2)
    radius = z * math.sqrt(successes * (n - successes) / n + z**2 / 4) / (n + z**2)
    # The ends are exactly 0 and 1 in theory, and rounding must not leave the observed rate outside.
    return (0.0 if successes == 0 else centre - radius), (1.0 if successes == n else centre + radius)
