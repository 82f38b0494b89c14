"""How a healthy arm answers a command. It covers about a quarter of one in a step, which must not look like a fault."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from simgen.core.errors import InputError
from simgen.policies.compensation.motion import Motion

MIN_STEPS = 20
MIN_GAIN = 0.01  # of a steady command, that an axis must execute for its residual to say anything


class Response(NamedTuple):
    """On each axis, executed[t] = `gain` commanded[t] + `lag` commanded[t - 1] + `carry` executed[t - 1].

    That is exact for a damped mass on a spring whose set point is held through each step.

    Attributes:
        noise: The median size of the disturbance that the healthy logs seem to have, over all axes.
    """

    motion: Motion
    gain: np.ndarray
    lag: np.ndarray
    carry: np.ndarray
    noise: float

    @classmethod
    def fit(cls, runs: Iterable[tuple[Any, Any]], motion: Motion = Motion()) -> Self:  # noqa: B008
        """Each run is a healthy arm's poses and the action taken at each. Move every axis, and touch nothing."""
        rows = []
        for poses, actions in runs:
            steps = [motion.checked(*pair) for pair in zip(poses, actions, strict=False)]
            commanded = [motion.commanded(*step) for step in steps]
            executed = [motion.between(steps[t][0], steps[t + 1][0]) for t in range(len(steps) - 1)]
            rows += [(commanded[t], commanded[t - 1], executed[t - 1], executed[t]) for t in range(1, len(executed))]
        if len(rows) < MIN_STEPS:
            raise InputError(f"A healthy response needs at least {MIN_STEPS} steps, and these runs have {len(rows)}.")
        by_axis = np.array(rows).transpose(2, 0, 1)
        gain, lag, carry = np.transpose([np.linalg.lstsq(each[:, :3], each[:, 3])[0] for each in by_axis])
        if (weak := np.flatnonzero(gain + lag < MIN_GAIN)).size:
            raise InputError(f"Axis {weak[0]} does not follow its commands in these runs. Move every axis in them.")
        fitted, (now, before, went, goes) = cls(motion, gain, lag, carry, 0.0), by_axis.transpose(2, 1, 0)
        sizes = np.linalg.norm(fitted.disturbance(now, before, went, goes), axis=1)
        return fitted._replace(noise=float(np.median(sizes)))

    def motion_after(self, now: np.ndarray, before: np.ndarray, went: np.ndarray) -> np.ndarray:
        return np.asarray(self.gain * now + self.lag * before + self.carry * went)

    def disturbance(self, now: np.ndarray, before: np.ndarray, went: np.ndarray, goes: np.ndarray) -> np.ndarray:
        """The steady offset to the commands `before` and `now` with which a healthy arm would have moved like this."""
        return np.asarray((goes - self.motion_after(now, before, went)) / (self.gain + self.lag))
