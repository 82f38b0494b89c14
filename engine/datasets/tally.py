"""Count every attempt of a job: its yield, why the others failed, and how widely the episodes' starts differ."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simgen.core.stats import wilson
from simgen.datasets.recording import START_FIELDS, SUCCEEDED, Attempt

SAMPLE_ATTEMPTS = 300  # More than this would only blot a plot.
SAMPLE_EPISODES = 6
SPREAD_EPISODES = 4096  # The spread is of the first this many, by when it has all but stopped growing.


class Tally:
    """Running counts, and the few attempts that a report shows.

    Args:
        objects: The names of the one task's objects, or none for a job of several.

    Attributes:
        sample: The first `SAMPLE_ATTEMPTS` attempts.
        examples: The first failed attempt of each cause.
        clips: `SAMPLE_EPISODES` kept episodes with their video files by camera: the first, or each task's first.
    """

    def __init__(self, objects: Sequence[str]) -> None:
        self.attempts = self.successes = self.episodes = self.frames = 0
        self.sample: list[Attempt] = []
        self.examples: dict[str, Attempt] = {}
        self.clips: list[tuple[Attempt, dict[str, Path]]] = []
        self._objects = objects
        self._failures: Counter[str] = Counter()
        self._starts = array("d")
        self._by_task: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, attempts: Iterable[Attempt], videos: dict[str, Path] | None = None, robot: str = "") -> None:
        """Count some attempts. `videos` are of the one among them that was kept."""
        for attempt in attempts:
            succeeded = attempt.outcome == SUCCEEDED
            self.attempts, self.successes = self.attempts + 1, self.successes + succeeded
            self._by_task[robot, attempt.task].update(attempts=1, successes=int(succeeded), episodes=int(attempt.kept))
            if len(self.sample) < SAMPLE_ATTEMPTS:
                self.sample.append(attempt)
            if not succeeded:
                self._failures[attempt.outcome] += 1
                self.examples.setdefault(attempt.outcome, attempt)
            if attempt.kept:
                self._keep(attempt, videos, robot)

    def _keep(self, attempt: Attempt, videos: dict[str, Path] | None, robot: str) -> None:
        self.episodes, self.frames = self.episodes + 1, self.frames + attempt.steps
        if self._objects and self.episodes <= SPREAD_EPISODES:
            self._starts.extend(number for start in attempt.starts for number in start)
        shown = self._objects or self._by_task[robot, attempt.task]["episodes"] == 1
        if videos and shown and len(self.clips) < SAMPLE_EPISODES:
            self.clips.append((attempt, videos))

    def of_task(self, robot: str, task: str) -> dict[str, Any]:
        """One task's counts, and its yield's interval."""
        counts = {name: self._by_task[robot, task][name] for name in ("episodes", "attempts", "successes")}
        low, high = wilson(counts["successes"], counts["attempts"])
        return counts | {"low": low, "high": high}

    def summary(self) -> dict[str, Any]:
        """The counts, the yield with its 95% Wilson interval, and by object the spread of the kept episodes' starts."""
        low, high = wilson(self.successes, self.attempts)
        starts = np.array(self._starts).reshape(-1, len(self._objects) or 1, len(START_FIELDS))
        return {
            "episodes": self.episodes,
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
