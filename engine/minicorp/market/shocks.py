"""Shocks to demand, tariffs, freight, components, suppliers' quality and rivals' bids."""

from typing import get_args

import numpy as np

from simgen.minicorp.market.records import Records
from simgen.minicorp.market.spec import WEEKS_A_YEAR, Shock, ShockKind
from simgen.minicorp.market.state import State, appended

KINDS: tuple[str, ...] = get_args(ShockKind)
_PUBLIC = ("tariff", "freight", "shortage")  # These make the news. The rest must be inferred, as must any shock's end.
_CHEAPEST_IMPORTS = 0.2  # of their usual cost, however many cuts coincide


def add(state: State, shock: Shock) -> None:
    target, kind = state.spec.target_of(shock), KINDS.index(shock.kind)
    end = shock.week + shock.weeks
    state.shocks = appended(state.shocks, kind=kind, target=target, start=shock.week, end=end, size=shock.size)


def level(state: State, kind: ShockKind) -> np.ndarray:
    """The sum of the shocks of a kind that are under way, for each of its possible targets."""
    by_category = kind in ("demand", "tariff", "rival_bids")  # which saves listing their names at every order
    levels = np.zeros(len(state.categories) if by_category else max(len(state.spec.targets(kind)), 1))
    code = KINDS.index(kind)
    for found, target, start, end, size in state.shocks.tolist():
        if found == code and start <= state.week < end:
            levels[slice(None) if target < 0 else target] += size
    return levels


def import_factor(state: State) -> np.ndarray:
    """On the cost of imported goods, by category."""
    return np.maximum(1 + level(state, "tariff") + level(state, "freight"), _CHEAPEST_IMPORTS)


def strike(state: State) -> None:
    """Draw the shocks that begin next week, and forget those that are over."""
    state.shocks = state.shocks[state.shocks["end"] > state.week]
    hazards = state.spec.hazards
    for hazard, (luck, size, length, aim) in zip(hazards, state.draws("shocks").random((len(hazards), 4)), strict=True):
        if luck < hazard.per_year / WEEKS_A_YEAR:
            targets = state.spec.targets(hazard.kind)
            target = targets[int(aim * len(targets))] if targets else None
            weeks = max(round(hazard.weeks * (0.5 + length)), 1)
            add(
                state,
                Shock(
                    kind=hazard.kind, size=hazard.size * (0.5 + size), week=state.week + 1, weeks=weeks, target=target
                ),
            )


def announce(state: State, records: Records) -> None:
    """Record the public shocks that begin this week. They already show in the quotes for it."""
    for code, target, _, _, size in state.shocks[state.shocks["start"] == state.week].tolist():
        if (kind := KINDS[code]) in _PUBLIC:
            records.add("news", kind=kind, target="" if target < 0 else state.spec.targets(kind)[target], size=size)
