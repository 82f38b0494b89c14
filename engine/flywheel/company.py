"""The flywheel's view of MiniCorp: markets with other rivals, shocks and situations.

A score is the share of the rule-following manager's gain over an idle one that the solver makes, in the same world.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch

from simgen.core.errors import InputError
from simgen.core.llm import LanguageModel
from simgen.core.llm_json import json_object
from simgen.core.seeding import derive
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.flywheel.domain import Move
from simgen.flywheel.markets import MOVES, SIZES, WEEKS, described, drawn, milder
from simgen.flywheel.records import Challenge, Rollout
from simgen.minicorp.market.presets import changed
from simgen.minicorp.market.spec import MarketSpec
from simgen.policies.ppo import PPO, default_settings
from simgen.policies.teacher import Teacher
from simgen.policies.trained import TrainedPolicy
from simgen.studies.evaluation.company import run_worlds
from simgen.studies.training.players import CompanyPlayer

CAUSES = {
    "insolvent": "it ran out of money",
    "undersold": "it sold much less than the reference did",
    "overspent": "it sold about as much, and earned less",
}
SOLVED, UNDERSOLD = 0.75, 0.8  # of the reference's gain, and of its revenue
TRIALS = 2
LEAST_GAIN = 0.1  # weeks of opening sales, by which the reference must beat doing nothing in each
OPEN = ("rivals", "shocks", "hazards")  # what a proposer may change


def _market(challenge: Challenge) -> MarketSpec:
    assert challenge.market is not None
    return challenge.market


def _rows(market: str, seeds: Sequence[int], act: Callable[[Any, np.ndarray], Any]) -> list[dict[str, Any]]:
    envs = MiniCorpVectorEnv(len(seeds), market=MarketSpec.model_validate_json(market), weeks=WEEKS)
    return run_worlds(envs, seeds, lambda seen: act(envs, seen))


@lru_cache(maxsize=64)
def _yardsticks(market: str, seeds: tuple[int, ...]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """What the reference and an idle manager make of these worlds."""
    return _rows(market, seeds, lambda envs, _: envs.expert_actions()), _rows(
        market, seeds, lambda envs, _: envs.idle_actions()
    )


class _Markets:
    """Several markets of the same products, as one vector environment."""

    def __init__(self, markets: Sequence[MarketSpec], worlds: int) -> None:
        each = max(1, worlds // len(markets))
        self._envs = [MiniCorpVectorEnv(each, market=market, weeks=WEEKS) for market in markets]
        self.num_envs, self.task_of = each * len(markets), np.repeat(np.arange(len(markets)), each)

    def reset(self, seed: Sequence[int]) -> tuple[np.ndarray, dict[str, Any]]:
        size = self._envs[0].num_envs
        return np.concatenate([env.reset(seed=seed[n * size :][:size])[0] for n, env in enumerate(self._envs)]), {}

    def step(self, actions: np.ndarray) -> tuple[Any, ...]:
        steps = (env.step(own) for env, own in zip(self._envs, np.split(actions, len(self._envs)), strict=True))
        *results, infos = zip(*steps, strict=True)
        return *map(np.concatenate, results), {"is_success": np.concatenate([info["is_success"] for info in infos])}


@dataclass(frozen=True)
class CompanyDomain:
    base: MarketSpec

    @property
    def moves(self) -> Mapping[str, Move]:
        return MOVES

    @property
    def causes(self) -> Mapping[str, str]:
        return CAUSES

    @property
    def breadth(self) -> Sequence[str]:
        return list(SIZES)

    def draw(self, random: np.random.Generator) -> Challenge:
        return drawn(Challenge(market=self.base), random)

    def title(self, challenge: Challenge) -> str:
        return described(_market(challenge), self.base)

    def features(self, challenge: Challenge) -> list[str]:
        return [shock.kind for shock in _market(challenge).shocks]

    def kind(self, challenge: Challenge) -> object:
        market = _market(challenge)
        return market.rivals, frozenset(market.shocks), frozenset(market.hazards)

    signature = kind

    def vet(self, challenge: Challenge, seed: int) -> tuple[str, Challenge | None]:
        rules, idle = _yardsticks(_market(challenge).model_dump_json(), tuple(derive(seed, n) for n in range(TRIALS)))
        if any(row["insolvent"] for row in rules):
            return "The reference goes insolvent.", milder(challenge, self.base)
        if any(ours["return"] - theirs["return"] < LEAST_GAIN for ours, theirs in zip(rules, idle, strict=True)):
            return "Doing nothing earns as much as the reference.", milder(challenge, self.base)
        return "", None

    def attempt(
        self, policy: TrainedPolicy, challenge: Challenge, seeds: Sequence[int], patient: bool
    ) -> list[Rollout]:
        rules, idle = _yardsticks(market := _market(challenge).model_dump_json(), tuple(seeds))
        gain = max(
            LEAST_GAIN, fmean(ours["return"] - theirs["return"] for ours, theirs in zip(rules, idle, strict=True))
        )
        rollouts = []
        for row, best in zip(_rows(market, seeds, lambda _, seen: policy.managing(seen)), rules, strict=True):
            score = round(float(np.clip(1 - (best["return"] - row["return"]) / gain, 0, 1)), 4)
            short = "undersold" if row["revenue"] < UNDERSOLD * best["revenue"] else "overspent"
            cause = "insolvent" if row["insolvent"] else "" if score >= SOLVED else short
            trace = {key: row[key] for key in ("week", "revenue", "profit")} | {"reference_profit": best["profit"]}
            rollouts.append(Rollout(seed=row["seed"], score=score, success=not cause, cause=cause, trace=(trace,)))
        return rollouts

    def without_shortcuts(self, challenge: Challenge, shortcuts: Sequence[str]) -> Challenge:
        """A market gives no instruction, so no way of making a profit is ruled out."""
        return challenge

    def learner(self, challenges: Sequence[Challenge], seed: int) -> PPO:
        settings, device = default_settings(taught=True, company=True), torch.device("cpu")
        markets = [_market(each) for each in challenges]
        teacher = Teacher(
            [CompanyPlayer(MiniCorpEnv(market=each, weeks=WEEKS)) for each in markets], None, seed, device
        )
        card = settings.card(None, "the flywheel's markets")
        return PPO(_Markets(markets, settings.worlds), card, settings, seed, device, teacher)

    def schema(self) -> dict[str, Any]:
        return MarketSpec.model_json_schema()

    def brief(self) -> str:
        return f"""A file is a market. Copy one from `pool/`, and change its {", ".join(OPEN)}.
Any other change is ignored.

```sh
simgen evaluate minicorp policy=[idle,policy] episodes=3 env='{{market: proposals/mine.yaml, weeks: {WEEKS}}}'
```"""

    def save(self, challenge: Challenge, stem: Path) -> str:
        _market(challenge).save(file := stem.with_suffix(".yaml"))
        return file.name

    def read(self, file: Path) -> Challenge:
        given = MarketSpec.load(file)
        return Challenge(market=self.base.replace(**{key: getattr(given, key) for key in OPEN}))

    def ask(self, model: LanguageModel, prompt: str, seed: int) -> Challenge:
        example = (
            '{"rivals": {"cost_share": 0.33}, "shocks": [{"kind": "demand", "size": -0.3, "week": 5, "weeks": 8}]}'
        )
        text = f"{prompt}\nReply with one JSON object of changes to a market of {WEEKS} weeks, such as {example}"
        changes = json_object(model.reply([{"role": "user", "content": text}], None, seed))
        if not changes or set(changes) - set(OPEN):
            raise InputError(f"The language model's reply is no JSON object with the keys {', '.join(OPEN)}.")
        return Challenge(market=changed(self.base, changes))
