"""The statistics that LeRobot normalises with, gathered in memory that does not grow with the dataset."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from simgen.core import seeding
from simgen.datasets.columns import Feature, video_key
from simgen.datasets.png import decode_png
from simgen.datasets.video import EncodedVideo

QUANTILES = {"q01": 0.01, "q10": 0.10, "q50": 0.50, "q90": 0.90, "q99": 0.99}
SAMPLE_FRAMES = 2**15
"""Quantiles are exact up to this many frames. Beyond, the standard error of q01's rank is under 0.0006."""

_PICTURES_AN_EPISODE, _PIXELS_A_SIDE = 3, 32  # the sample from which a depth's statistics come

Statistics = dict[str, list[Any]]


def column_statistics(values: np.ndarray) -> Statistics:
    """Return the exact statistics of ``(frames, size)`` values."""
    values = values.astype(np.float64)
    return _listed(values.min(0), values.max(0), values.mean(0), values.std(0), len(values), _quantiles(values))


def image_statistics(histogram: np.ndarray, frames: int) -> Statistics:
    """Return the statistics of a ``(3, 256)`` histogram, on a scale of 0 to 1 and with LeRobot's shape, (3, 1, 1)."""
    levels = np.arange(256) / 255
    pixels = histogram.sum(axis=1, keepdims=True)
    mean = (histogram / pixels * levels).sum(axis=1)
    std = np.sqrt((histogram / pixels * (levels - mean[:, None]) ** 2).sum(axis=1))
    below = histogram.cumsum(axis=1)
    low, high = levels[(below > 0).argmax(axis=1)], levels[(below == pixels).argmax(axis=1)]
    quantiles = np.array([levels[(below >= q * pixels).argmax(axis=1)] for q in QUANTILES.values()])
    low, high, mean, std, quantiles = (array[..., None, None] for array in (low, high, mean, std, quantiles))
    return _listed(low, high, mean, std, frames, quantiles)


class RunningStatistics:
    """Exact extremes, mean and deviation of a column, and its quantiles from a uniform sample of its frames."""

    def __init__(self, size: int) -> None:
        self._count = 0
        self._low, self._high = np.full(size, np.inf), np.full(size, -np.inf)
        self._mean, self._squares = np.zeros(size), np.zeros(size)
        self._sample = np.empty((SAMPLE_FRAMES, size))
        self._rng = seeding.rng(0, "quantile sample")

    def add(self, values: np.ndarray) -> None:
        """Take in ``(frames, size)`` values."""
        values = values.astype(np.float64)
        seen, total = self._count, self._count + len(values)
        self._low, self._high = np.minimum(self._low, values.min(0)), np.maximum(self._high, values.max(0))
        # Merging deviations from the mean avoids the cancellation in a sum of squares.
        shift = values.mean(0) - self._mean
        self._squares += values.var(0) * len(values) + shift**2 * seen * len(values) / total
        self._mean += shift * len(values) / total
        self._count = total

        # Reservoir sampling: once the sample is full, frame n takes a random place with probability size / (n + 1).
        numbers = np.arange(seen, total)
        places = np.where(numbers < SAMPLE_FRAMES, numbers, self._rng.integers(numbers + 1))
        kept = places < SAMPLE_FRAMES
        self._sample[places[kept]] = values[kept]

    def result(self) -> Statistics:
        std = np.sqrt(self._squares / self._count)
        return _listed(self._low, self._high, self._mean, std, self._count, _quantiles(self._sample[: self._count]))


class DatasetStatistics:
    """Those of every feature but the texts. All the numbers go side by side, since one wide array is far quicker."""

    def __init__(self, features: Mapping[str, Feature], cameras: Iterable[str]) -> None:
        self._frames = width = 0
        self._places: dict[str, slice] = {}
        for name, feature in features.items():
            if feature.is_numeric:
                self._places[name], width = slice(width, width + feature.size), width + feature.size
        self._numbers = RunningStatistics(width)
        self._pictures = {name: RunningStatistics(1) for name, feature in features.items() if feature.dtype == "image"}
        self._histograms = {camera: np.zeros((3, 256), dtype=np.int64) for camera in cameras}

    def add(self, values: Mapping[str, np.ndarray], videos: Mapping[str, EncodedVideo]) -> dict[str, Statistics]:
        """Take in an episode, and return its own statistics by feature."""
        numbers = np.concatenate([values[name] for name in self._places], axis=1, dtype=np.float64)
        self._numbers.add(numbers)
        self._frames += len(numbers)
        own = self._by_feature(column_statistics(numbers))
        for name, running in self._pictures.items():
            running.add(pixels := _sampled_pixels(values[name]))
            own[name] = _of_pictures(column_statistics(pixels), len(numbers))
        for camera, histogram in self._histograms.items():
            histogram += videos[camera].histogram
            own[video_key(camera)] = image_statistics(videos[camera].histogram, len(numbers))
        return own

    def result(self) -> dict[str, Statistics]:
        result = self._by_feature(self._numbers.result())
        result |= {name: _of_pictures(running.result(), self._frames) for name, running in self._pictures.items()}
        return result | {video_key(name): image_statistics(h, self._frames) for name, h in self._histograms.items()}

    def _by_feature(self, whole: Statistics) -> dict[str, Statistics]:
        return {
            name: {key: numbers if key == "count" else numbers[place] for key, numbers in whole.items()}
            for name, place in self._places.items()
        }


def _sampled_pixels(files: np.ndarray) -> np.ndarray:
    pictures = np.array([decode_png(files[n]) for n in np.linspace(0, len(files) - 1, _PICTURES_AN_EPISODE, dtype=int)])
    stride = max(1, min(pictures.shape[1:]) // _PIXELS_A_SIDE)
    return pictures[:, ::stride, ::stride].reshape(-1, 1)


def _of_pictures(statistics: Statistics, frames: int) -> Statistics:
    return {key: [frames] if key == "count" else [[numbers]] for key, numbers in statistics.items()}


def _quantiles(values: np.ndarray) -> np.ndarray:
    """As `np.quantile` gives them. Its overhead would be much of the cost of writing a short episode."""
    ordered = np.sort(values, axis=0)
    below, share = np.divmod(np.array(list(QUANTILES.values())) * (len(values) - 1), 1)
    low, high = ordered[below.astype(int)], ordered[np.minimum(below.astype(int) + 1, len(values) - 1)]
    return np.asarray(low + share[:, None] * (high - low))


def _listed(
    low: np.ndarray, high: np.ndarray, mean: np.ndarray, std: np.ndarray, count: int, quantiles: np.ndarray
) -> Statistics:
    moments = {"min": low.tolist(), "max": high.tolist(), "mean": mean.tolist(), "std": std.tolist(), "count": [count]}
    return moments | dict(zip(QUANTILES, quantiles.tolist(), strict=True))
