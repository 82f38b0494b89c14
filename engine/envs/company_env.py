"""``simgen/MiniCorp-v0``: run a company, a week a step."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from simgen.envs.company_base import CompanyEnv
from simgen.envs.seeds import checked_seed
from simgen.minicorp.market.market import Market


class MiniCorpEnv(CompanyEnv, gymnasium.Env[np.ndarray, np.ndarray]):
    """
    Args:
        market: A preset's name, a market file, or anything else that `load_market` takes.
        weeks: The length of an episode.
    """

    KIND = "minicorp_env"

    def __init__(self, **keywords: Any) -> None:
        self._build(1, keywords)

    def _build(self, count: int, keywords: dict[str, Any]) -> None:
        self.observation_space, self.action_space = self._open(1, keywords)

    @property
    def market(self) -> Market:
        """The running market. Typed actions that are submitted to it take effect with the next step's."""
        self._require_reset()
        return self.markets[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._reset_world(0, int(self.np_random.integers(2**63)) if seed is None and not self.markets else seed)
        return self.observe(), self._info(self.market, [])

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        action = self._checked(action, (len(self.action_names),))
        if self._ended(self.market):
            raise ResetNeeded("The episode is over. Call reset or restore.")
        reward, refusals = self._step_world(self.market, action)
        return self.observe(), reward, self._ended(self.market), False, self._info(self.market, refusals)

    def observe(self) -> np.ndarray:
        return self._observation(self.market)
