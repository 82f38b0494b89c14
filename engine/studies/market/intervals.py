"""95% intervals over worlds."""

from collections.abc import Sequence

import numpy as np

from simgen.core.stats import student


def mean_interval(values: Sequence[float] | np.ndarray) -> tuple[float, float | None, float | None]:
    """The mean and Student's interval for it. One value has no interval."""
    numbers = [float(value) for value in values]
    low, high = student(numbers) if len(numbers) > 1 else (None, None)
    return float(np.mean(numbers)), low, high
