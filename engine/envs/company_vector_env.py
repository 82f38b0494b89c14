"""Many MiniCorp worlds as a Gymnasium vector environment, in one process."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from simgen.envs.company_base import CompanyEnv
from simgen.envs.seeds import checked_count, worlds_to_reset


class MiniCorpVectorEnv(CompanyEnv, VectorEnv):
    """After `reset(seed=s)`, world `i` has the episodes that a single environment has from seed `s + i`.

    A world whose episode has ended is reset by the next step, which ignores its action and pays it nothing.

    Args:
        threads: Taken as the robots' environments take it, and without effect: the worlds run one after another.
    """

    KIND = "minicorp_vector_env"
    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, threads: int | None = None, **keywords: Any) -> None:
        if threads is not None:
            checked_count("threads", threads)
        if "max_episode_steps" in keywords:  # which is Gymnasium's name for it
            keywords["weeks"] = keywords.pop("max_episode_steps")
        self._build(checked_count("num_envs", num_envs), keywords)

    def _build(self, count: int, keywords: dict[str, Any]) -> None:
        self.num_envs = count
        self.single_observation_space, self.single_action_space = self._open(count, keywords)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        """`seed` may be a list with one for each world. `options={"reset_mask": mask}` resets only those worlds."""
        for world, own_seed in worlds_to_reset(self, seed, options, started=bool(self.markets)):
            self._reset_world(world, own_seed)
        return self.observe(), self._infos([[]] * self.num_envs)

    def step(self, actions: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        actions = self._checked(actions, (self.num_envs, len(self.action_names)))
        rewards, refusals = np.zeros(self.num_envs), [list[str]()] * self.num_envs
        for world, action in enumerate(actions):
            if self._ended(self.markets[world]):
                self._reset_world(world, None)
            else:
                rewards[world], refusals[world] = self._step_world(self.markets[world], action)
        ended = np.array([self._ended(market) for market in self.markets])
        return self.observe(), rewards, ended, np.zeros(self.num_envs, bool), self._infos(refusals)

    def observe(self) -> np.ndarray:
        self._require_reset()
        return np.stack([self._observation(market) for market in self.markets])

    def _infos(self, refusals: list[list[str]]) -> dict[str, Any]:
        infos: dict[str, Any] = {}
        for world, market in enumerate(self.markets):
            infos = self._add_info(infos, self._info(market, refusals[world]), world)
        return infos
