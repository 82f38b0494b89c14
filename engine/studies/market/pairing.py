"""How many runs pairing saves: the variance of an effect between independent branches, over that between paired ones.

Both kinds start from the same moment of the same world, so none of the saving comes from sharing hidden parameters.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from simgen.core.seeding import rng
from simgen.minicorp.managers import Plan, routine
from simgen.minicorp.market.market import Market

WEEKS = 13
REPLICATES = 8  # in each world
TARGET = 8.0

_RESAMPLES = 1000


def _first(plan: Plan) -> np.ndarray:
    return np.arange(len(plan.price)) == 0


ARMS = {
    "one price 10% up": lambda plan, week: replace(plan, price=plan.price * (1 + 0.1 * _first(plan))),
    "every price 5% up": lambda plan, week: replace(plan, price=plan.price * 1.05),
    "one product 20% off for 4 weeks": lambda plan, week: replace(plan, discount=0.2 * _first(plan) * (week < 4)),
    "no advertising": lambda plan, week: replace(plan, budget=0 * plan.budget),
}
_UNCHANGED = "unchanged"


def run_arms(start: Market) -> dict[str, list[int]]:
    """Each arm's profit, by replicate."""
    profits: dict[str, list[int]] = {}
    for name, change in ({_UNCHANGED: lambda plan, week: plan} | ARMS).items():
        for replicate in range(REPLICATES):
            market = start.branch(replicate)
            while market.week < WEEKS and not market.insolvent:
                view = market.view()
                market.step(change(routine(view), view.week).actions(view))
            profits.setdefault(name, []).append(market.profit(closed=True))
    return profits


def judge(worlds: Sequence[Mapping[str, list[int]]]) -> list[dict[str, Any]]:
    """The interval is from resampling worlds."""
    base = np.array([world[_UNCHANGED] for world in worlds]) / 100
    picks = rng(0, "bootstrap").integers(len(worlds), size=(_RESAMPLES, len(worlds)))
    rows = []
    for name in ARMS:
        arm = np.array([world[name] for world in worlds]) / 100
        paired = np.maximum((arm - base).var(axis=1, ddof=1), 1e-4)  # An arm that changes nothing is exact, to a cent.
        independent = arm.var(axis=1, ddof=1) + base.var(axis=1, ddof=1)
        low, high = np.quantile(independent[picks].mean(axis=1) / paired[picks].mean(axis=1), [0.025, 0.975]).tolist()
        saving = float(independent.mean() / paired.mean())
        spreads = {"paired_spread": float(paired.mean() ** 0.5), "independent_spread": float(independent.mean() ** 0.5)}
        rows.append({"name": name, "saving": saving, "low": low, "high": high, "met": saving >= TARGET} | spreads)
    return rows
