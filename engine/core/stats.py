"""Intervals, so that every rate can be reported with its uncertainty."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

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


def student(values: Sequence[float], confidence: float = 0.95) -> tuple[float, float]:
    """Return Student's interval for the mean of two or more values."""
    from scipy.special import stdtrit  # Slow to import.

    mean = fmean(values)
    radius = float(stdtrit(len(values) - 1, (1 + confidence) / 2)) * stdev(values) / math.sqrt(len(values))
    return mean - radius, mean + radius


def tango(gained: int, lost: int, n: int, confidence: float = 0.95) -> tuple[float, float]:
    """Return Tango's score interval for a difference of two rates, from `n` paired trials.

    `gained` pairs succeeded only with the change, and `lost` only without it. Where no pair differs, Student's
    interval would have no width, and this one is as wide as `n` pairs leave it.
    """
    from scipy.optimize import brentq

    if min(gained, lost) < 0 or gained + lost > n or n < 1:
        raise InputError(f"{gained} gained and {lost} lost do not fit in {n} pairs.")
    z = NormalDist().inv_cdf((1 + confidence) / 2)

    def lower(gained: int, lost: int) -> float:
        def excess(difference: float) -> float:
            # The likeliest chance of a lost pair, were this the true difference, is a root of a quadratic.
            linear = (2 * n - gained + lost) * difference - gained - lost
            constant = -lost * difference * (1 - difference)
            chance = (math.sqrt(max(linear**2 - 8 * n * constant, 0.0)) - linear) / (4 * n)
            variance = n * (2 * chance + difference * (1 - difference))
            return gained - lost - n * difference - z * math.sqrt(max(variance, 0.0))

        # With no variance at the observed difference it is itself a root, so the search stops short of it.
        return -1.0 if lost == n else float(brentq(excess, -1.0, (gained - lost) / n - 1e-9))

    return lower(gained, lost), 0.0 - lower(lost, gained)
