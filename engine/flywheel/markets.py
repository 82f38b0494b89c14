"""The edits by which a market becomes another: its rivals, its shocks and its situations."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from simgen.flywheel.domain import Hints, Move
from simgen.flywheel.records import Challenge
from simgen.minicorp.market.spec import MarketSpec, Shock

WEEKS = 26  # of an episode
MAX_SHOCKS = 4
RIVALS = {"cost_share": (0.28, 0.48), "attention": (0.1, 0.8), "ad_share": (0.1, 0.7), "entry_chance": (0.0, 0.25)}
SIZES = {
    "demand": (-0.5, 0.8),
    "tariff": (0.05, 0.3),
    "freight": (0.05, 0.3),
    "shortage": (0.3, 0.9),
    "defects": (0.05, 0.3),
    "rival_bids": (0.5, 2.0),
}
# Shocks that come together, each with its size and how many weeks after the first it begins.
SITUATIONS = {
    "bidding_war": (("rival_bids", 2.0, 0), ("demand", 0.2, 0)),
    "supply_crisis": (("shortage", 0.8, 0), ("freight", 0.2, 2)),
    "boom_and_bust": (("demand", 0.7, 0), ("demand", -0.4, 8)),
    "bad_batch": (("defects", 0.3, 0), ("demand", -0.2, 4)),
}
SITUATION_WEEKS = 8


def _shocked(challenge: Challenge, shocks: Sequence[dict[str, object]]) -> Challenge | None:
    assert challenge.market is not None
    every = [*challenge.market.shocks, *map(Shock.parse, shocks)]
    return challenge.replace(market=challenge.market.replace(shocks=every)) if len(every) <= MAX_SHOCKS else None


def _rivals(challenge: Challenge, hints: Hints) -> Challenge:
    assert challenge.market is not None
    name = hints.rarest(list(RIVALS))
    rivals = challenge.market.rivals.replace(**{name: round(hints.random.uniform(*RIVALS[name]), 2)})
    return challenge.replace(market=challenge.market.replace(rivals=rivals))


def _shock(challenge: Challenge, hints: Hints) -> Challenge | None:
    kind, random = hints.rarest(list(SIZES)), hints.random
    when = {"week": int(random.integers(WEEKS - 8)), "weeks": int(random.integers(4, 17))}
    return _shocked(challenge, [{"kind": kind, "size": round(random.uniform(*SIZES[kind]), 2), **when}])


def _situation(challenge: Challenge, hints: Hints) -> Challenge | None:
    parts, week = SITUATIONS[hints.rarest(list(SITUATIONS))], int(hints.random.integers(2, WEEKS // 2))
    shocks = [{"kind": kind, "size": size, "week": week + lag, "weeks": SITUATION_WEEKS} for kind, size, lag in parts]
    return _shocked(challenge, shocks)


def _calm(challenge: Challenge, _: Hints) -> Challenge | None:
    market = challenge.market
    return challenge.replace(market=market.replace(shocks=market.shocks[:-1])) if market and market.shocks else None


MOVES = {
    "rivals": Move(_rivals, 0, ("undersold",)),
    "shock": Move(_shock, 1, ("overspent",), broadens=True),
    "situation": Move(_situation, 1, ("undersold", "overspent")),
    "calm": Move(_calm, -1, ("insolvent",)),
}


def drawn(challenge: Challenge, random: np.random.Generator) -> Challenge:
    for _ in range(int(random.integers(1, MAX_SHOCKS + 1))):
        move = (_rivals, _shock, _situation)[int(random.integers(3))]
        challenge = move(challenge, Hints(random, (), Counter())) or challenge
    return challenge


def milder(challenge: Challenge, base: MarketSpec) -> Challenge:
    """Half way back to the usual market."""
    market = challenge.market
    assert market is not None
    rivals = {name: round((getattr(market.rivals, name) + getattr(base.rivals, name)) / 2, 3) for name in RIVALS}
    shocks = [shock.replace(size=shock.size / 2) for shock in market.shocks]
    return challenge.replace(market=market.replace(rivals=market.rivals.replace(**rivals), shocks=shocks))


def described(market: MarketSpec, base: MarketSpec) -> str:
    parts = [f"rivals' {name} {value:g}" for name, value in market.rivals if value != getattr(base.rivals, name)]
    parts += [f"{shock.kind} {shock.size:+g} from week {shock.week}" for shock in market.shocks]
    return ", ".join(parts) or "the usual market"
