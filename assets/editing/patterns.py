"""Procedural surfaces, from which the built-in picture model learns: wood, stone, tiles, bricks and cloth."""

import colorsys
from collections.abc import Callable

import numpy as np
from scipy import ndimage

SIDE = 32  # pixels


def _noise(random: np.random.Generator, *blur: float) -> np.ndarray:
    values = ndimage.gaussian_filter(random.standard_normal((SIDE, SIDE)), blur, mode="wrap")
    return (values - values.mean()) / values.std()


def _wood(random: np.random.Generator, rows: np.ndarray, _: np.ndarray) -> np.ndarray:
    rings = np.sin(rows * random.uniform(0.5, 1.2) + 1.2 * _noise(random, 3, 10))
    return 0.5 + 0.25 * rings + 0.12 * _noise(random, 0.6, 8)


def _marble(random: np.random.Generator, *_: np.ndarray) -> np.ndarray:
    return np.exp(-np.abs(_noise(random, 4, 5) + 0.15 * _noise(random, 1.5, 1.5)) * random.uniform(3, 7))


def _stone(random: np.random.Generator, *_: np.ndarray) -> np.ndarray:
    grain = random.uniform(0.8, 2.5)
    return 0.5 + 0.5 * np.tanh(_noise(random, grain, grain) * random.uniform(0.4, 2) - random.random())


def _tiles(random: np.random.Generator, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.where((rows % 8 < 1) | (columns % 8 < 1), 1, 0.1 + 0.07 * _noise(random, 3, 3))


def _bricks(random: np.random.Generator, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    joints = (rows % 8 < 1) | ((columns + 8 * (rows // 8)) % 16 < 1)
    return np.where(joints, 1, 0.15 + 0.1 * _noise(random, 1.5, 3))


def _stripes(random: np.random.Generator, rows: np.ndarray, _: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(3 * np.sin(2 * np.pi * rows / random.uniform(6, 12)))


def _gingham(random: np.random.Generator, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return (rows // 4 % 2 + columns // 4 % 2) / 2 + 0.03 * _noise(random, 0.7, 0.7)


PATTERNS: tuple[Callable[..., np.ndarray], ...] = (_wood, _wood, _marble, _stone, _tiles, _bricks, _stripes, _gingham)


def draw_pattern(random: np.random.Generator) -> np.ndarray:
    """A uint8 RGB picture in two related colours."""
    rows, columns = np.indices((SIDE, SIDE)) + random.integers(SIDE, size=(2, 1, 1))
    pattern = PATTERNS[random.integers(len(PATTERNS))]
    mix = pattern(random, rows, columns).clip(0, 1)[..., None]
    hue = random.uniform(0.04, 0.12) if pattern is _wood or random.random() < 0.2 else random.random()
    first, second = (
        np.array(colorsys.hsv_to_rgb((hue + random.normal(0, 0.02)) % 1, random.uniform(0.05, 0.6), value))
        for value in random.permutation([random.uniform(0.25, 0.6), random.uniform(0.6, 0.95)])
    )
    return (255 * np.rot90(first + mix * (second - first), int(random.integers(4)))).astype(np.uint8)
