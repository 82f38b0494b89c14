"""Time the environments' steps under uniform random actions, which are drawn before the clock starts."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from simgen.core.seeding import rng
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.world.blueprint import CONTROL_HZ


class Timing(NamedTuple):
    """`steps` counts control steps over all worlds. A call that only resets a world is no step, but takes time."""

    steps: int
    cpu_seconds: float
    wall_seconds: float


class Stepper:
    """Drives one environment from episode to episode. Two with the same seed and world count do the very same work."""

    def __init__(self, env: TaskEnv | TaskVectorEnv, seed: int) -> None:
        self.env = env
        self._single = isinstance(env, TaskEnv)
        self._random = rng(seed, "bench", "actions")
        self._ended = 0  # how many worlds the last step ended
        env.reset(seed=seed)

    def run(self, calls: int) -> Timing:
        """Call `step` that many times, with the resets that fall due on the clock too."""
        actions = self._actions(calls)
        cpu, wall = time.process_time(), time.perf_counter()
        steps = sum(map(self._step, actions))
        return Timing(steps, time.process_time() - cpu, time.perf_counter() - wall)

    def share_of_bare(self, calls: int) -> float:
        """The CPU time of bare `mj_step` over that of `step`, each covering a control step from the same states.

        The bare side runs the same models for the same substeps in one call to C. It has no controller, so it holds
        the last torques through the step, and what it reaches is thrown away. The sides take turns to go first, since
        the second finds the caches warm. Resets are on neither clock.
        """
        batch = self.env.worlds.batch
        substeps = round(1 / (CONTROL_HZ * self.env.worlds.nominal.opt.timestep))

        def bare_from(start: np.ndarray) -> float:
            kept, batch.state[:] = batch.state.copy(), start
            seconds = _cpu_seconds(batch.step, substeps)
            batch.state[:] = kept
            return seconds

        bare = whole = 0.0
        while not (bare and whole):  # a coarse clock, as on Windows, can miss a short run altogether
            for index, action in enumerate(self._actions(calls)):
                self._reset_ended()
                start = batch.state.copy()
                bare += 0.0 if index % 2 else bare_from(start)
                whole += _cpu_seconds(self._step, action)
                bare += bare_from(start) if index % 2 else 0.0
        return bare / whole

    def _actions(self, calls: int) -> np.ndarray:
        low, high = self.env.worlds.action_bounds.T
        worlds = () if self._single else (self.env.worlds.count,)
        return self._random.uniform(low, high, (calls, *worlds, len(low))).astype(np.float32)

    def _step(self, action: np.ndarray) -> int:
        """Returns how many worlds took a step."""
        if self._single:
            self._reset_ended()
        stepped = self.env.worlds.count - self._ended
        _, _, terminated, truncated, _ = self.env.step(action)
        self._ended = int(terminated or truncated) if self._single else int(np.count_nonzero(terminated | truncated))
        return stepped

    def _reset_ended(self) -> None:
        if self._ended:
            self.env.reset(options=None if self._single else {"reset_mask": self.env.worlds.episodes["outcome"] != 0})
            self._ended = 0


def steps_per_second_together(steppers: Sequence[Stepper], calls: int) -> float:
    """The sum of the steppers' rates by wall time, with all running at once. Their kernels do not hold the GIL."""
    with ThreadPoolExecutor(len(steppers)) as pool:
        return sum(took.steps / took.wall_seconds for took in pool.map(lambda each: each.run(calls), steppers))


def _cpu_seconds(function: Callable[..., object], argument: object) -> float:
    start = time.process_time()
    function(argument)
    return time.process_time() - start
