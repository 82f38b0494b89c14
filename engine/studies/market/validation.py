"""Hold a fitted market to the seller's sales: on the weeks that it was fitted to, and on later ones."""

from collections.abc import Callable
from typing import Any

import numpy as np

from simgen.core.seeding import derive
from simgen.minicorp.market.spec import MarketSpec
from simgen.minicorp.sales_file.panel import Panel
from simgen.studies.market.calibration import chain_path
from simgen.studies.market.demand import Demand, regressors_of, weeks_of_year
from simgen.studies.market.replaying import open_market, replay

MOST_STORES = 100  # that a forecast simulates, evenly spread

_TOP = 0.2  # share of products
_FEWEST_FOR_SLOPE = 5  # products


def compare(spec: MarketSpec, panel: Panel, demand: Demand, seed: int) -> dict[str, Any]:
    """Concentration and season, in the data and in a fresh world of the market under the same prices."""
    path = chain_path(panel, demand)
    simulated = replay(open_market(spec, derive(seed, "comparison"), volatile=True), path)
    # Stores and weeks that the file lacks are left out of the simulated side too.
    covered = np.einsum("psw,ps->pw", ~np.isnan(panel.units), demand.levels)
    simulated *= covered / np.maximum(demand.levels.sum(axis=1, keepdims=True), 1e-12)
    actual, price = np.nansum(panel.units, axis=1), demand.usual_price[:, None] * np.exp(path[..., 0])
    sides = {
        "data": (actual, np.nansum(panel.units * panel.price, axis=(1, 2))),
        "market": (simulated, (simulated * price).sum(axis=1)),
    }
    found: dict[str, Any] = {name: _describe(*side) for name, side in sides.items()}
    weekly = [actual.sum(axis=0), simulated.sum(axis=0)]
    correlation = float(np.corrcoef(weekly)[0, 1]) if min(map(np.std, weekly)) > 0 else None
    return found | {"weekly_correlation": correlation, "weeks": [panel.label(week) for week in range(panel.weeks)]}


def _describe(units: np.ndarray, revenue: np.ndarray) -> dict[str, Any]:
    ranked = np.sort(revenue)[::-1]
    top = ranked[: max(round(_TOP * len(ranked)), 1)]
    sloped = len(top) >= _FEWEST_FOR_SLOPE and top[-1] > 0
    ranks = np.unique(np.geomspace(1, len(ranked), 60).round().astype(int))
    return {
        "units": float(units.sum()),
        "revenue": round(float(ranked.sum()), 2),
        "top_fifth_share": float(top.sum() / max(ranked.sum(), 1e-12)),
        "rank_slope": float(np.polyfit(np.log(np.arange(1, len(top) + 1)), np.log(top), 1)[0]) if sloped else None,
        "weekly_units": units.sum(axis=0).round(1).tolist(),
        "revenue_by_rank": [[int(rank), round(float(ranked[rank - 1]), 2)] for rank in ranks],
    }


def stores_to_forecast(panel: Panel) -> np.ndarray:
    stores = panel.units.shape[1]
    return np.unique(np.linspace(0, stores - 1, min(stores, MOST_STORES)).round().astype(int))


def forecast(
    spec: MarketSpec, past: Panel, future: Panel, demand: Demand, seed: int, advance: Callable[[], None]
) -> dict[str, Any]:
    """The RMSE of log units over the rows of `future` that sold anything, beside two baselines.

    The market runs once for each store, under that store's prices, deals and features, and the store gets the share of
    each product that it had in the past. It sees none of the future's units.
    """
    start = open_market(spec.replace(first_week=future.first_week_of_year), derive(seed, "forecast"), volatile=False)
    regressors, stores = regressors_of(future, demand.usual_price), stores_to_forecast(future)
    shares = demand.levels / np.maximum(demand.levels.sum(axis=1, keepdims=True), 1e-12)
    half_an_order = start.state.ours["basket"][:, None] / 2
    simulated = np.zeros(future.units.shape)
    for store in stores.tolist():
        sold = replay(start.branch(store), regressors[:, store])
        simulated[:, store] = np.maximum(sold, half_an_order) * shares[:, [store]]
        advance()

    sold_before = past.units > 0
    mean_log = np.log(np.where(sold_before, past.units, 1)).sum(axis=2) / np.maximum(sold_before.sum(axis=2), 1)
    regression = demand.levels[..., None] * demand.response(regressors) * demand.season[weeks_of_year(future)]
    rows = (future.units > 0) & (simulated > 0)

    def rmse(predicted: np.ndarray) -> float | None:
        errors = np.log(np.maximum(np.broadcast_to(predicted, rows.shape)[rows], 1e-3) / future.units[rows])
        return float(np.sqrt(np.mean(errors**2))) if rows.any() else None

    return {
        "from": future.label(0),
        "weeks": future.weeks,
        "rows": int(rows.sum()),
        "rmse": rmse(simulated),
        "regression_rmse": rmse(regression),
        "mean_rmse": rmse(np.exp(mean_log)[..., None]),
    }
