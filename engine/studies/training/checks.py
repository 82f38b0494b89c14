"""Try the policy as it stands, with no exploring and no teacher, on episodes that it does not learn from.

They are the same at every check, and share none with `simgen evaluate`. A run that stops on them has been chosen by
them, so a figure to publish comes from `evaluate`.
"""

import contextlib
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from simgen.core.errors import CheckFailed
from simgen.core.seeding import derive
from simgen.core.stats import wilson
from simgen.datasets.recipe import MAX_ATTEMPTS
from simgen.envs.cameras import Cameras
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.policies.trained import TrainedPolicy
from simgen.scenes.layout import LayoutError
from simgen.studies.evaluation.company import run_worlds
from simgen.world.blueprint import Blueprint
from simgen.world.records import RUNNING, SUCCESS
from simgen.world.worlds import Worlds

Check = Callable[[TrainedPolicy], dict[str, Any]]


class Trial(NamedTuple):
    blueprint: Blueprint
    seed: int
    success: bool
    total: float
    actions: np.ndarray


class RobotCheck:
    """`episodes` are dealt out over the `blueprints`, in order.

    Attributes:
        trials: Of the last check.
    """

    def __init__(self, blueprints: Sequence[Blueprint], episodes: int, seed: int, threads: int) -> None:
        self._seeds = [
            [derive(seed, "check", n) for n in range(first, episodes, len(blueprints))]
            for first in range(min(episodes, len(blueprints)))
        ]
        self._batches = [Worlds(each, len(own), threads) for each, own in zip(blueprints, self._seeds, strict=False)]
        self.trials: list[Trial] = []

    def __call__(self, policy: TrainedPolicy) -> dict[str, Any]:
        return self.of(policy.driving)

    def of(self, driving: Callable[[Blueprint], Any]) -> dict[str, Any]:
        """Check anything that gives a `Pilot` for a blueprint, or its like."""
        pairs = zip(self._batches, self._seeds, strict=True)
        self.trials = [trial for worlds, seeds in pairs for trial in _run(driving(worlds.blueprint), worlds, seeds)]
        successes, episodes = sum(each.success for each in self.trials), len(self.trials)
        low, high = wilson(successes, episodes)
        rate = {"successes": successes, "episodes": episodes, "success_rate": successes / episodes}
        return rate | {"low": low, "high": high, "return": fmean(each.total for each in self.trials)}


class CompanyCheck:
    def __init__(self, envs: MiniCorpVectorEnv, seed: int) -> None:
        self._envs, self._seeds = envs, [derive(seed, "check", n) for n in range(envs.num_envs)]

    def __call__(self, policy: TrainedPolicy) -> dict[str, Any]:
        rows = run_worlds(self._envs, self._seeds, policy.managing)
        return {"episodes": len(rows)} | {key: fmean(row[key] for row in rows) for key in ("return", "profit")}


def _run(pilot: Any, worlds: Worlds, seeds: Sequence[int]) -> list[Trial]:
    seeds = [start_episode(worlds, world, seed) for world, seed in enumerate(seeds)]
    instructions = np.array([worlds.blueprint.instruction_of(seed, 0) for seed in seeds])
    viewing, totals, taken = pilot.viewing, np.zeros(worlds.count), list[np.ndarray]()
    with contextlib.ExitStack() as stack:
        cameras = Cameras(worlds.blueprint.scene, viewing.resolution, viewing.quality) if viewing.cameras else None
        if cameras:
            stack.callback(cameras.close)
        plan = np.zeros((pilot.chunk, worlds.count, len(worlds.action_bounds)), np.float32)
        while (running := np.flatnonzero(worlds.episodes["outcome"] == RUNNING).astype(np.int32)).size:
            if len(taken) % pilot.chunk == 0:
                pilot.instruct(instructions[running].tolist())
                seen = _pictured(worlds, running, cameras, viewing.cameras) if cameras else worlds.observations[running]
                plan[:, running] = pilot(seen).swapaxes(0, 1)[: pilot.chunk]
            taken.append(plan[len(taken) % pilot.chunk].copy())
            worlds.step(taken[-1], running)
            totals[running] += worlds.episodes["reward"][running]
    actions = np.array(taken)
    return [
        Trial(worlds.blueprint, seed, bool(end["outcome"] == SUCCESS), float(total), actions[: end["steps"], world])
        for world, (seed, end, total) in enumerate(zip(seeds, worlds.episodes, totals, strict=True))
    ]


def start_episode(worlds: Worlds, world: int, seed: int) -> int:
    """Reset it, and return the seed that could be laid out."""
    for attempt in range(MAX_ATTEMPTS):
        try:
            worlds.reset(world, own := derive(seed, attempt))
        except LayoutError as error:
            cause = error
        else:
            return own
    raise CheckFailed(f"The task could not be laid out in {MAX_ATTEMPTS} tries. {cause}")


def _pictured(worlds: Worlds, running: np.ndarray, cameras: Cameras, names: Sequence[str]) -> dict[str, np.ndarray]:
    pictures = []
    for world in running:
        cameras.show(
            worlds.scales[world], worlds.batch.state[world], worlds.blueprint.appearance_of(*worlds.keys[world])
        )
        pictures.append([cameras.render(name) for name in names])
    seen = dict(zip(names, np.swapaxes(pictures, 0, 1), strict=True))
    return seen | {"proprio": worlds.observations[running, worlds.layout["proprio"]]}
