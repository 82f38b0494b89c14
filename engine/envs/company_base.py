"""What MiniCorp's single and vector environments share: a batch of markets, their spaces and their checkpoints."""

import os
import warnings
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pydantic import Field

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.core.seeding import derive
from simgen.core.specs import Spec
from simgen.core.versions import drift
from simgen.minicorp import observation
from simgen.minicorp.managers import LEVERS, Plan, from_levers, routine, to_levers
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import load_market
from simgen.minicorp.market.spec import MarketSpec
from simgen.minicorp.market.state import ARRAYS


class _Options(Spec):
    market: Any = "marketplace"
    weeks: Annotated[int, Field(ge=1, le=5200)] = 52
    render_mode: Literal["rgb_array"] | None = None  # Learners ask for it by default. There is nothing to draw.


class CompanyEnv:
    """An episode is a new world, run for `weeks` weeks or until the company is insolvent.

    The reward is the week's profit in weeks of opening sales. The last week's also bears the costs of closing, so the
    rewards add up to the profit by which a run is judged. The horizon is in the observation and is part of the task, so
    reaching it terminates the episode.

    Attributes:
        markets: One for each world, once reset. They hold the hidden parameters, so keep them from a learner.
        observation_layout: The slice of the observation that holds each field.
        action_names: What each number of an action is.
    """

    KIND: ClassVar[str]  # of its checkpoints

    def _open(self, count: int, keywords: dict[str, Any]) -> tuple[spaces.Box, spaces.Box]:
        """Returns one world's observation and action spaces."""
        options = _Options.parse(keywords, "The keywords of MiniCorp")
        self.market_spec: MarketSpec = load_market(options.market)
        self.weeks, self._count = options.weeks, count
        self.markets: list[Market] = []
        self._keys: list[tuple[int, int]] = []  # each world's seed, and its resets since
        self.observation_layout = observation.layout(len(self.market_spec.products))
        self.action_names = [f"{product.name}.{lever}" for product in self.market_spec.products for lever in LEVERS]
        size = max(part.stop for part in self.observation_layout.values())
        observations = spaces.Box(-observation.LIMIT, observation.LIMIT, (size,), np.float32)
        return observations, spaces.Box(-1, 1, (len(self.action_names),), np.float32)

    def _reset_world(self, world: int, seed: int | None) -> None:
        """Worlds are first reset in order, each with a seed."""
        key = (self._keys[world][0], self._keys[world][1] + 1) if seed is None else (seed, 0)
        self.markets[world : world + 1] = [Market(self.market_spec, derive(key[0], "episode", key[1]))]
        self._keys[world : world + 1] = [key]

    def _require_reset(self) -> None:
        if not self.markets:
            raise ResetNeeded("Call reset or restore first.")

    def _checked(self, action: Any, shape: tuple[int, ...]) -> np.ndarray:
        self._require_reset()
        try:
            array = np.asarray(action)
        except (TypeError, ValueError):
            array = np.asarray(None)
        if array.dtype.kind not in "fiub" or array.shape != shape:
            levers = ", ".join(LEVERS)
            raise InputError(f"An action is numbers of shape {shape} ({levers} a product), not {quoted(action)}.")
        if not np.isfinite(array).all():
            name = self.action_names[np.argwhere(~np.isfinite(array))[0, -1]]
            raise InputError(f"An action must be finite, but its {name} is not. No step was taken.")
        return np.clip(array, -1, 1).astype(np.float32)

    def _ended(self, market: Market) -> bool:
        return market.insolvent or market.week >= self.weeks

    def _step_world(self, market: Market, action: np.ndarray) -> tuple[float, list[str]]:
        """Returns the reward, and the reasons for any refusals."""
        view = market.view()
        records = market.step(from_levers(view, action.reshape(-1, len(LEVERS))).actions(view))
        return (market.profit(closed=self._ended(market)) - view.profit) / view.opening_sales, records.refusals

    def _observation(self, market: Market) -> np.ndarray:
        return observation.encode(market.view(), self.weeks)

    def _info(self, market: Market, refusals: list[str]) -> dict[str, Any]:
        profit = market.profit(closed=self._ended(market))
        return {
            "week": market.week,
            "revenue": market.revenue() / 100,
            "profit": profit / 100,
            "insolvent": market.insolvent,
            "refusals": "\n".join(refusals),
            "is_success": self._ended(market) and not market.insolvent and profit > 0,
        }

    def expert_actions(self) -> np.ndarray:
        """What the rule-following manager would do, by world. It sees no more than the company knows."""
        self._require_reset()
        views = [market.view() for market in self.markets]
        return np.stack([to_levers(view, routine(view)).ravel() for view in views]).astype(np.float32)

    def idle_actions(self) -> np.ndarray:
        """Those that change nothing: prices and campaigns stay as they are, and nothing is ordered."""
        self._require_reset()
        views = [market.view() for market in self.markets]
        plans = [Plan(view.list_price, 0 * view.price, view.bid, view.budget, 0 * view.stock) for view in views]
        return np.stack([to_levers(*pair).ravel() for pair in zip(views, plans, strict=True)]).astype(np.float32)

    def checkpoint(self) -> Checkpoint:
        """This moment, whole: every shopper, rival and account, the horizon, and the seeds to come."""
        self._require_reset()
        meta = {
            "market": self.market_spec.model_dump(mode="json"),
            "weeks": self.weeks,
            "keys": [list(key) for key in self._keys],
            "worlds": [market.moment() for market in self.markets],
        }
        states = enumerate(market.state.arrays() for market in self.markets)
        return Checkpoint(
            self.KIND, meta, {f"{n}/{name}": array for n, state in states for name, array in state.items()}
        )

    def restore(self, saved: Checkpoint | str | os.PathLike[str]) -> np.ndarray:
        """Go back to a checkpoint of this environment, or to its file. Returns the observation there."""
        saved = saved if isinstance(saved, Checkpoint) else Checkpoint.load(saved)
        ours = self.KIND, self.market_spec.model_dump(mode="json"), self.weeks, self._count
        if (saved.kind, saved.meta.get("market"), saved.meta.get("weeks"), len(saved.meta.get("keys", ()))) != ours:
            raise InputError("That checkpoint is of another market, or of other settings. Open it with simgen.resume.")
        self.markets = [
            Market.from_parts(self.market_spec, moment, {name: saved.arrays[f"{n}/{name}"] for name in ARRAYS})
            for n, moment in enumerate(saved.meta["worlds"])
        ]
        self._keys = [(seed, episode) for seed, episode in saved.meta["keys"]]
        if changed := drift(saved.versions):
            warnings.warn(f"This run may drift from the saved one: {'; '.join(changed)}.", stacklevel=2)
        return self.observe()

    @classmethod
    def resume(cls, saved: Checkpoint) -> Self:
        if missing := {"market", "weeks", "keys", "worlds"} - set(saved.meta):
            raise InputError(f"The checkpoint lacks {', '.join(sorted(missing))}. Save it again.")
        env = cls.__new__(cls)
        env._build(len(saved.meta["keys"]), {"market": saved.meta["market"], "weeks": saved.meta["weeks"]})
        env.restore(saved)
        return env

    def _build(self, count: int, keywords: dict[str, Any]) -> None:
        raise NotImplementedError

    def observe(self) -> np.ndarray:
        """The present observation, as `step` returned it."""
        raise NotImplementedError
