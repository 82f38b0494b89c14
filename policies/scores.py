"""How a learner's latest episodes of each task went, while it was exploring."""

import math
from collections import deque
from collections.abc import Iterable
from statistics import fmean
from typing import Any

import numpy as np
from torch import Tensor

WINDOW = 60  # episodes of a task, at least

Episode = tuple[bool, float]
"""Its success and its return."""


class Scores:
    """A robot is scored `by_success`, and a company by its return.

    Every world has an equal say. Successes end sooner than failures, so a task's latest episodes, taken as they come,
    would flatter it: among thousands of worlds, the first sixty to end all succeeded.
    """

    def __init__(self, envs: Any, by_success: bool) -> None:
        self.by_success, self._task_of = by_success, getattr(envs, "task_of", np.zeros(envs.num_envs, int))
        worlds = np.bincount(self._task_of)
        self._latest = [deque[Episode](maxlen=math.ceil(WINDOW / worlds[task])) for task in self._task_of]
        self._running = np.zeros(envs.num_envs)

    def add(self, rewards: Tensor, ended: Tensor, successes: Tensor) -> None:
        """Each is ``(steps, worlds)``."""
        for reward, over, success in zip(*(each.cpu().numpy() for each in (rewards, ended, successes)), strict=True):
            self._running += reward
            for world in np.flatnonzero(over):
                self._latest[world].append((bool(success[world]), float(self._running[world])))
            self._running[over] = 0

    def recent(self, task: int) -> list[Episode]:
        """As many of the latest from each of its worlds."""
        own = [self._latest[world] for world in np.flatnonzero(self._task_of == task)]
        return [each[-1 - n] for n in range(min(map(len, own))) for each in own]

    def of(self, episodes: Iterable[Episode]) -> float:
        return fmean(success if self.by_success else total for success, total in episodes)

    def figures(self) -> dict[str, float]:
        """Means over the tasks in which every world has ended an episode."""
        if not (means := [np.mean(each, axis=0) for each in map(self.recent, np.unique(self._task_of)) if each]):
            return {}
        return dict(zip(("success", "return"), np.mean(means, axis=0).tolist(), strict=True))

    def state(self) -> dict[str, Any]:
        return {"latest": [list(each) for each in self._latest], "running": self._running.tolist()}

    def restore(self, state: dict[str, Any]) -> None:
        self._latest = [
            deque(map(tuple, new), old.maxlen) for new, old in zip(state["latest"], self._latest, strict=True)
        ]
        self._running = np.array(state["running"])
