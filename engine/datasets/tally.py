"""Count every attempt of a job: its yield, why the others failed, and how widely the episodes' starts differ."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simgen.core.stats import wilson
from simgen.datasets.recording import START_FIELDS, SUCCEEDED, Attempt

SAMPLE_ATTEMPTS = 300  # More than this would only blot a plot.
SAMPLE_EPISODES = 6


class Tally:
    """Running counts, and the few attempts that a report shows.

    Attributes:
        sample: The first `SAMPLE_ATTEMPTS` attempts.
        examples: The first failed attempt of each cause.
        clips: The first `SAMPLE_EPISODES` kept episodes, each with its video file by camera.
    """

    def __init__(self, objects: Sequence[str]) -> None:
        self.attempts = self.successes = self.frames = 0
        self.sample: list[Attempt] = []
        self.examples: dict[str, Attempt] = {}
        self.clips: list[tuple[Attempt, dict[str, Path]]] = []
        self._objects = objects
        self._failures: Counter[str] = Counter()
        self._starts = array("d")

    def add(self, attempts: Iterable[Attempt], videos: dict[str, Path] | None = None) -> None:
        """Count some attempts. `videos` are of the one among them that succeeded."""
        for attempt in attempts:
            self.attempts += 1
            if len(self.sample) < SAMPLE_ATTEMPTS:
                self.sample.append(attempt)
            if attempt.outcome != SUCCEEDED:
                self._failures[attempt.outcome] += 1
                self.examples.setdefault(attempt.outcome, attempt)
                continue
            self.successes, self.frames = self.successes + 1, self.frames + attempt.steps
            self._starts.extend(number for start in attempt.starts for number in start)
            if videos and len(self.clips) < SAMPLE_EPISODES:
                self.clips.append((attempt, videos))

    def summary(self) -> dict[str, Any]:
        """The counts, the yield with its 95% Wilson interval, and by object the spread of the kept episodes' starts."""
        low, high = wilson(self.successes, self.attempts)
        starts = np.array(self._starts).reshape(-1, len(self._objects), len(START_FIELDS))
        return {
            "episodes": self.successes,
            "attempts": self.attempts,
            "frames": self.frames,
            "successes": self.successes,
            "success_rate": self.successes / self.attempts if self.attempts else None,
            "low": low,
            "high": high,
            "failures": dict(self._failures.most_common()),
            "spread": {name: spread_of(starts[:, n]) for n, name in enumerate(self._objects) if len(starts)},
        }


def spread_of(starts: np.ndarray) -> dict[str, Any]:
    """The least and the most of `x`, `y` (metres) and `scale`, and the shortest arc (radians) that holds every yaw."""
    x, y, yaw, scale = starts.T
    around = np.sort(yaw)
    widest_gap = np.diff(around, append=around[0] + math.tau).max()
    ranges = {"x": x, "y": y, "scale": scale}
    spread = {name: [round(float(values.min()), 4), round(float(values.max()), 4)] for name, values in ranges.items()}
    return spread | {"yaw_arc": round(max(0.0, math.tau - float(widest_gap)), 4)}
