"""Draw shapes that agree with what is known of their fields.

The codec is linear, so such knowledge is a Gaussian likelihood of the code. Along that Gaussian's own axes it is one
noise level for each number, which is just what the soft-mask sampler takes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simgen.assets.editing import sampler
from simgen.assets.shapes.model import SIGMAS, ShapeModel


class Knowledge(NamedTuple):
    """Along each of `axes`, which are columns, a code is `seen` give or take `tau`."""

    axes: np.ndarray
    seen: np.ndarray
    tau: np.ndarray

    @classmethod
    def of(cls, precision: np.ndarray, pull: np.ndarray) -> "Knowledge":
        """From the likelihood exp(pull·z - z·precision·z / 2)."""
        values, axes = np.linalg.eigh(precision)
        values = np.maximum(values, 1e-9)
        return cls(axes, pull @ axes / values, values**-0.5)

    def plain_fit(self) -> np.ndarray:
        """The likeliest code without the diffusion model, if each of its numbers were a unit Gaussian."""
        return self.axes @ (self.seen / (1 + self.tau**2))


def draw_codes(
    model: ShapeModel,
    known: Knowledge,
    count: int,
    random: np.random.Generator,
    name: str | None = None,
    words: Sequence[str] = (),
    steps: int = sampler.STEPS,
) -> np.ndarray:
    def denoise(turned: np.ndarray, sigma: float) -> np.ndarray:
        return model.guided(turned @ known.axes.T, sigma, name or "", words) @ known.axes

    seen = np.tile(known.seen, (count, 1))
    return sampler.posterior(denoise, seen, known.tau, (SIGMAS[1], SIGMAS[0]), random, steps) @ known.axes.T
