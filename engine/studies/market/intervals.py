"""95% intervals over worlds."""

from collections.abc import Sequence

import numpy as np


def mean_interval(values: Sequence[float] | np.ndarray) -> tuple[float, float | None, float | None]:
    """The mean and Student's interval for it. One value has no interval."""
    mean, count = float(np.mean(values)), len(values)
    if count < 2:
        return mean, None, None
    from scipy.special import stdtrit  # Slow to import, and a run of one world does not need it.

    radius = float(stdtrit(count - 1, 0.975) * np.std(values, ddof=1) / np.sqrt(count))
    return mean, mean - radius, mean + radius
