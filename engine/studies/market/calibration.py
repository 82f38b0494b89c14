"""Turn estimated demand into a market, by indirect inference.

The market is run under the seller's own prices, its sales go through the same regression, and each product's appeal and
weights move by what still differs. So it is the simulated response that matches, whatever the mechanisms add to it.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from simgen.core.seeding import derive, rng
from simgen.minicorp.market.spec import MAX_PRICE, WEEKS_A_YEAR, MarketSpec
from simgen.minicorp.sales_file.panel import Panel
from simgen.studies.market.demand import DEAL, FEATURE, PRICE, Demand, regressors_of
from simgen.studies.market.regression import regress
from simgen.studies.market.replaying import open_market, replay

ROUNDS = 6
CATEGORY_SIZE = 16  # products, at most: one page
ASSUMED_COST = 0.38  # of the usual price, where the file gives none

_MOST_ORDERS = 4000.0  # a week, or `_ORDERS_EACH` for each product. Beyond that, one order stands for several.
_ORDERS_EACH = 3.0
_ORDERS_A_SEARCH, _ACTIVITY = 0.09, 0.25  # a first guess at the one, and room for a busy season in the other
_FEWEST_SHOPPERS = 2000
_PROBE = 0.1  # Prices are shaken by up to this in their log, so that every product's response can be measured.
_MEASURABLE = 15.0  # orders a week, for a product's own slopes to be corrected. The rest move as those do.
_USUAL_DEAL = 0.15  # share off: turns the lift of a deal into a weight on its depth
_HEAVIEST_DEAL = 1.5  # Beyond this weight, deep deals would sell far more than the regression says.
_DAMPING_ORDERS = 3.0  # added to both sides of a correction, so that a rare product's luck does not throw it
# Sales cannot tell position or reviews from appeal, so those are flat.
_MECHANISMS: dict[str, Any] = {
    "variation": 0,
    "warm_up_weeks": 8,
    "search": {"position_decay": 0, "page": CATEGORY_SIZE, "queries": 1},
    "terms": {"commission": 0, "fulfilment": 0},
    "after_sale": {"return_chance": 0, "false_claim_chance": 0, "claim_chance": 0},
}
_SHOPPERS: dict[str, Any] = {
    "activity": _ACTIVITY,
    "evenness": 30,
    "segments": [{"name": "everyone", "share": 1}],
    "keenness": 0.3,
    "click_share": 0.5,
    "volume_weight": 0,
    "rating_weight": 0.2,
    "taste_drift": 0,
    "habit_pull": 0.5,
}
# In a real category about half of a missing product's sales go to the others, as is published. In a page that was only
# made up by sales, few do.
_RELATED, _UNRELATED = {"clicks": 1.7, "elsewhere": 1.0}, {"clicks": 4.5, "elsewhere": 6.0}


def related(panel: Panel) -> bool:
    """Whether the products that share a page can be taken to stand in for each other."""
    return len(panel.products) <= CATEGORY_SIZE or any(panel.categories)


def chain_path(panel: Panel, demand: Demand) -> np.ndarray:
    """The regressors of all stores as one, by product, week and regressor."""
    shares = demand.levels / np.maximum(demand.levels.sum(axis=1, keepdims=True), 1e-12)
    return np.einsum("pswr,ps->pwr", regressors_of(panel, demand.usual_price), shares)


def calibrate(panel: Panel, demand: Demand, name: str, seed: int, advance: Callable[[], None]) -> MarketSpec:
    level, count = demand.levels.sum(axis=1), len(panel.products)
    basket = np.maximum(np.nansum(panel.units, axis=(1, 2)) / panel.rows.sum(axis=(1, 2)), 1) ** panel.of_orders
    basket = np.minimum(basket * max((level / basket).sum() / max(_MOST_ORDERS, _ORDERS_EACH * count), 1), 1e6)
    orders = np.maximum(level / basket, 1e-4)
    frame, groups = _frame(panel, demand, name, orders)

    appeal = np.log(orders * np.bincount(groups)[groups] / np.bincount(groups, orders)[groups])
    weights = demand.slopes * [-1, 1 / _USUAL_DEAL, 1]
    weights[:, DEAL] = np.minimum(weights[:, DEAL], _HEAVIEST_DEAL)

    def spec() -> MarketSpec:
        cost = np.where(np.isnan(panel.cost), ASSUMED_COST * demand.usual_price, panel.cost)
        columns = {
            "price": demand.usual_price,
            "cost": np.clip(cost, 0.01, MAX_PRICE).round(2),
            "appeal": np.clip(appeal, -30, 30).round(3),
            "price_weight": weights[:, PRICE].round(3),
            "basket": basket.round(2),
            "volatility": np.minimum(demand.volatility, 3).round(3),
        }
        for field, slope in (("deal_weight", DEAL), ("feature_weight", FEATURE)):
            if np.isfinite(demand.errors[:, slope]).any():
                columns[field] = weights[:, slope].round(3)
        products = [
            {"name": product, "category": frame["categories"][group]["name"]} | dict(zip(columns, row, strict=True))
            for product, group, row in zip(
                panel.products, groups, np.array([*columns.values()]).T.tolist(), strict=True
            )
        ]
        return MarketSpec.parse(frame | {"products": products}, "The fitted market")

    recorded = chain_path(panel, demand)
    for turn in range(ROUNDS):
        random = rng(seed, "probe", turn)
        path = recorded[:, np.resize(random.permutation(panel.weeks), WEEKS_A_YEAR)]
        path[..., DEAL] = 0  # A deal's weight acts on its depth, so correcting it would trade off against the price's.
        path[..., PRICE] += random.uniform(-_PROBE, _PROBE, path.shape[:2])
        market = open_market(spec().replace(season=None), derive(seed, "calibration", turn), volatile=False)
        sold, wanted = replay(market, path) / basket[:, None], orders[:, None] * demand.response(path)
        excess = _excess_slopes(sold, wanted, path, orders)
        step = 1.0 if turn < ROUNDS - 2 else 0.6  # The last rounds average out the simulation's own noise.
        weights = np.clip(weights - step * excess * [-1, 0, 1], 0, 20)
        # The level is corrected as it will be once the slopes are.
        ratio = (sold / wanted * np.exp(-np.einsum("pwr,pr->pw", path, excess))).mean(axis=1)
        seen = orders * WEEKS_A_YEAR
        appeal -= step * np.log((ratio * seen + _DAMPING_ORDERS) / (seen + _DAMPING_ORDERS))
        advance()
    return spec()


def _excess_slopes(sold: np.ndarray, wanted: np.ndarray, path: np.ndarray, orders: np.ndarray) -> np.ndarray:
    """How much more the simulated sales respond than they should, by product and regressor."""
    excess, weeks = np.zeros((len(sold), path.shape[2])), np.arange(sold.shape[1])
    measurable = orders >= _MEASURABLE
    for n in np.flatnonzero(measurable):
        fit = regress(sold[n], path[n], np.log(wanted[n]), 0 * weeks, weeks, logs=bool(sold[n].min() >= _MEASURABLE))
        excess[n] = fit.slopes / (1 + (fit.errors / 0.5) ** 2)
    if measurable.any():
        excess[~measurable, PRICE] = np.median(excess[measurable, PRICE])
    return excess


def _frame(panel: Panel, demand: Demand, name: str, orders: np.ndarray) -> tuple[dict[str, Any], np.ndarray]:
    """The market without its products, and each product's category. One too large for a page is split by sales."""
    categories: list[dict[str, Any]] = []
    groups, given = np.zeros(len(orders), np.int64), np.array(panel.categories, object)
    for label in sorted(set(panel.categories)):
        members = np.flatnonzero(given == label)
        parts = np.array_split(
            members[np.argsort(-orders[members], kind="stable")], math.ceil(len(members) / CATEGORY_SIZE)
        )
        for part in parts:
            groups[part] = len(categories)
            categories.append(
                {
                    "name": f"{label[:24] or 'group'} {len(categories) + 1}",
                    "price": round(float(np.median(demand.usual_price[part])), 2),
                    "size": float(f"{orders[part].sum():.4g}"),
                }
            )
    dearest = float(np.quantile(panel.price / demand.usual_price[:, None, None], 0.999))
    shoppers = {
        "count": max(round(orders.sum() / _ORDERS_A_SEARCH / _ACTIVITY), _FEWEST_SHOPPERS),
        "willingness": round(min(max(1.5, dearest * math.exp(_PROBE)), 3), 2),
    }
    shoppers |= _RELATED if related(panel) else _UNRELATED
    season = np.minimum(demand.season, 20).round(3).tolist()
    frame = {"name": name, "first_week": panel.first_week_of_year, "season": season, "categories": categories}
    return _MECHANISMS | frame | {"shoppers": _SHOPPERS | shoppers}, groups
