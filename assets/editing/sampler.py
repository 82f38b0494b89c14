"""Draw from a diffusion model, given a noisy look at each number. It needs no training and no gradient.

A number's strength becomes a noise level τ, and its source value with that much noise, y, is all that is kept of it.
The sampler then draws from the model's posterior given y. While the noise level σ falls:

- A number with τ ≤ σ is held at y + √(σ² − τ²)·n, which is where the forward process would have taken it.
- The others take Langevin steps on the model's score plus that of the likelihood N(y; u, τ² − σ²), and then a step of
  the probability flow. Those steps are what lets them agree with the held ones.
"""  # noqa: RUF002

from collections.abc import Callable
from itertools import pairwise

import numpy as np

Denoiser = Callable[[np.ndarray, float], np.ndarray]
"""From clean values plus sigma times unit noise, and sigma, to the expected clean values."""

STEPS, ITERATIONS = 24, (2, 8)  # noise levels, and the fewest and the most Langevin steps at each
STEP_SHARE = 0.5  # of the largest Langevin step that is exact for the sharpest density that a level can have
_RHO = 7  # Karras and others' spacing, which spends more levels at low noise


def noise_level(strength: np.ndarray, scale: float, most: float) -> np.ndarray:
    """0 at strength 0, `scale` at a half, and `most` at 1."""
    return np.minimum(scale * strength / np.maximum(1 - strength, 1e-9), most)


def edit(
    denoise: Denoiser,
    source: np.ndarray,
    tau: np.ndarray,
    sigmas: tuple[float, float],
    random: np.random.Generator,
    steps: int = STEPS,
) -> np.ndarray:
    """Forget `tau` of each number, and draw it again. Where that is 0, the source comes back exactly."""
    seen = source + tau * random.standard_normal(source.shape, np.float32)
    return posterior(denoise, seen, tau, sigmas, random, steps)


def posterior(
    denoise: Denoiser,
    seen: np.ndarray,
    tau: np.ndarray,
    sigmas: tuple[float, float],
    random: np.random.Generator,
    steps: int = STEPS,
) -> np.ndarray:
    """Draw clean values, given that `seen` is those plus `tau` times unit noise.

    Args:
        tau: It broadcasts against `seen`. Where nothing was seen, it may be infinite.
        sigmas: The least and the most noise that the model knows.
        steps: The noise levels. From 24 to 48 the Langevin steps at each grow too, since those decide between modes.
    """

    def noise() -> np.ndarray:
        return random.standard_normal(seen.shape, np.float32)

    if not tau.any():
        return seen.copy()
    first = float(np.clip(tau.max(), *sigmas))
    levels = np.linspace(first ** (1 / _RHO), sigmas[0] ** (1 / _RHO), steps) ** _RHO
    levels[0] = first
    path, iterations = noise(), int(np.clip(steps // 4 - 4, *ITERATIONS))
    values = np.where(tau <= first, seen, 0) + first * path
    for sigma, lower in pairwise([*np.unique(levels)[::-1].tolist(), 0.0]):
        free, spare = tau > sigma, sigma**2 - tau**2
        values = np.where(free, values, seen + np.sqrt(np.maximum(spare, 0)) * path)
        pull = np.where(free, 1 / np.maximum(-spare, 1e-12), 0)
        step, before = free * STEP_SHARE / (sigma**-2 + pull), noise()
        for _ in range(iterations if free.any() else 0):
            score = (denoise(values, sigma) - values) / sigma**2 - pull * (values - seen)
            # Averaging two draws of noise (Leimkuhler and Matthews) removes the bias of so large a step.
            now = noise()
            values, before = values + step * score + np.sqrt(2 * step) * (before + now) / 2, now
        clean = denoise(values, sigma)
        values = clean + lower / sigma * (values - clean)
    return np.where(tau == 0, seen, values).astype(seen.dtype)
