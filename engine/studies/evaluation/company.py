"""Policies that manage MiniCorp through its environment, each in the same worlds."""

import json
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from simgen.core.errors import InputError
from simgen.core.seeding import derive, rng, seed_globals
from simgen.core.stats import wilson
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.minicorp.managers import LEVERS
from simgen.policies.remote import RemotePolicy
from simgen.studies.evaluation.contestants import Contestant
from simgen.studies.evaluation.episodes import ROWS
from simgen.studies.firm.grading import effect

MINICORP = "minicorp"


def names_minicorp(task: Any) -> bool:
    return isinstance(task, str) and task.strip().lower() in (MINICORP, "simgen/minicorp-v0")


def run_worlds(envs: MiniCorpVectorEnv, seeds: Sequence[int], act: Callable[[np.ndarray], Any]) -> list[dict[str, Any]]:
    """One episode in each world. A row's `levers` are each one's mean, over the products and by week."""
    observation, _ = envs.reset(seed=seeds)
    rows: list[dict[str, Any]] = [{"seed": seed, "return": 0.0, "levers": []} for seed in seeds]
    running = np.ones(len(seeds), bool)
    while running.any():
        actions = act(observation)
        observation, rewards, ended, _, info = envs.step(actions)
        for world in np.flatnonzero(running):
            row, levers = rows[world], np.clip(actions[world], -1, 1).reshape(-1, len(LEVERS))
            row["return"] += float(rewards[world])
            row["levers"].append(levers.mean(0).round(4).tolist())
            row |= {key: info[key][world].item() for key in ("week", "revenue", "profit", "insolvent", "is_success")}
        running &= ~ended
    return rows


class CompanyExaminer:
    """``examiner((policy, episode), folder)`` writes that episode's row. It pickles."""

    def __init__(self, contestants: Mapping[str, Contestant], keywords: Mapping[str, Any], seed: int) -> None:
        self._contestants, self._keywords, self._seed = dict(contestants), dict(keywords), seed

    def __call__(self, shard: tuple[str, int], folder: Path) -> None:
        (name, episode), envs = shard, MiniCorpVectorEnv(1, **self._keywords)
        seed = derive(self._seed, "evaluate", MINICORP, episode)
        (row,) = run_worlds(envs, [seed], self.manager(name, envs, seed))
        (folder / ROWS).write_text(json.dumps({"policy": name, "episode": episode} | row))

    def manager(self, name: str, envs: MiniCorpVectorEnv, seed: int) -> Callable[[np.ndarray], Any]:
        """From a batch of one observation to a batch of one action."""
        contestant, shape, random = self._contestants[name], envs.action_space.shape, rng(seed, "random policy")
        assert shape is not None
        if contestant.built_in:
            built_in: dict[str, Callable[[np.ndarray], Any]] = {
                "expert": lambda _: envs.expert_actions(),
                "idle": lambda _: envs.idle_actions(),
                "random": lambda _: random.uniform(-1, 1, shape),
            }
            return built_in[contestant.name]
        if contestant.trained:
            return contestant.policy.managing
        if isinstance(policy := contestant.policy, RemotePolicy):
            raise InputError("An openpi server drives a robot, and cannot manage a company.")

        def act(observation: np.ndarray) -> Any:
            try:
                if envs.markets[0].week == 0:
                    seed_globals(derive(seed, "policy"))
                    getattr(policy, "reset", lambda mask: None)(np.ones(1, np.bool_))
                return np.asarray(policy(observation[0]))[None]
            except Exception as error:
                raise InputError(f"The policy {name} raised {type(error).__name__}: {error}.") from error

        return act


def company_findings(rows: Sequence[Mapping[str, Any]], policies: Sequence[str]) -> dict[str, Any]:
    """A success is a profitable run. Every policy's profit is compared with the first's, world by world."""
    own = {name: sorted((row for row in rows if row["policy"] == name), key=itemgetter("episode")) for name in policies}
    results = []
    for name, each in own.items():
        successes, weeks = sum(row["is_success"] for row in each), max(len(row["levers"]) for row in each)
        low, high = wilson(successes, len(each))
        levers = [np.mean([row["levers"][n] for row in each if n < len(row["levers"])], 0) for n in range(weeks)]
        results.append(
            {"task": MINICORP, "policy": name, "stress": "none", "method": "none"}
            | {"successes": successes, "episodes": len(each), "low": round(low, 4), "high": round(high, 4)}
            | {key: effect([row[key] for row in each]) for key in ("profit", "revenue")}
            | {"insolvent": sum(row["insolvent"] for row in each)}
            | {"levers": dict(zip(LEVERS, np.round(levers, 3).T.tolist(), strict=True))}
        )
    comparisons = []
    for name in policies[1:]:
        gaps = [row["profit"] - other["profit"] for row, other in zip(own[name], own[policies[0]], strict=True)]
        pair = {"task": MINICORP, "policy": name, "against": policies[0]}
        comparisons.append(pair | effect(gaps) | {"ahead": sum(gap > 0 for gap in gaps)})
    return {"results": results, "comparisons": comparisons}
