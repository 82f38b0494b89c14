"""How a learner's latest episodes of each task went, while it was exploring."""

from collections import deque
from statistics import fmean
from typing import Any

import numpy as np
from torch import Tensor

WINDOW = 60  # episodes of a task


class Scores:
    """A robot is scored `by_success`, and a company by its return.

    Attributes:
        recent: For each task, the success and the return of its last `WINDOW` episodes.
    """

    def __init__(self, envs: Any, by_success: bool) -> None:
        self.by_success, self._task_of = by_success, getattr(envs, "task_of", np.zeros(envs.num_envs, int))
        self.recent = [deque[tuple[bool, float]](maxlen=WINDOW) for _ in range(self._task_of.max() + 1)]
        self._running = np.zeros(envs.num_envs)

    def add(self, rewards: Tensor, ended: Tensor, successes: Tensor) -> None:
        """Each is ``(steps, worlds)``."""
        for reward, over, success in zip(*(each.cpu().numpy() for each in (rewards, ended, successes)), strict=True):
            self._running += reward
            for world in np.flatnonzero(over):
                self.recent[self._task_of[world]].append((bool(success[world]), float(self._running[world])))
            self._running[over] = 0

    def of(self, episodes: Any) -> float:
        return fmean(success if self.by_success else total for success, total in episodes)

    def figures(self) -> dict[str, float]:
        """Means over the tasks that have ended an episode."""
        if not (means := [np.mean(each, axis=0) for each in self.recent if each]):
            return {}
        return dict(zip(("success", "return"), np.mean(means, axis=0).tolist(), strict=True))

    def state(self) -> dict[str, Any]:
        return {"recent": [list(each) for each in self.recent], "running": self._running.tolist()}

    def restore(self, state: dict[str, Any]) -> None:
        self.recent = [deque(map(tuple, each), maxlen=WINDOW) for each in state["recent"]]
        self._running = np.array(state["running"])
