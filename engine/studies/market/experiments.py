"""Experiments on one running world. Each arm is a branch that meets the same shoppers as the untouched one.

They return counts, and read no parameter of the market. The company holds its prices and campaigns still and has stock
to spare, so that only the intervention differs. Rivals react as they will.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from simgen.minicorp.market.actions import Action, Promote, SetCampaign, SetListed, SetPrice
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import changed
from simgen.minicorp.market.spec import WEEKS_A_YEAR, MarketSpec

MONTH = 4  # weeks
PRICE_STEP = 0.1
DISCOUNT = 0.2
RATING_CUT = 0.9
MORE_REVIEWS = 2.0
TARIFF = 0.2
_QUARTER, _HALF_YEAR, _STOCK_OUT = 13, 26, 2  # weeks
_HEAVY_BID, _HEAVY_BUDGET = 2.0, 20.0  # times the usual

Counts = dict[str, np.ndarray]
"""What a world adds to the totals from which the checks are worked out."""


@dataclass(frozen=True)
class Trace:
    """The state's arrays after each week, stacked."""

    tally: np.ndarray
    listings: np.ndarray
    rivals: np.ndarray
    positions: np.ndarray

    def units(self, which: np.ndarray, first: int, end: int) -> int:
        return int(self.tally["units"][first:end, which].sum())


def unconstrained(spec: MarketSpec) -> MarketSpec:
    """The market with a company that cannot run out of stock or cash within a year."""
    return changed(spec, {"terms": {"stock_weeks": 104, "capital_weeks": 520, "credit_weeks": 520, "storage": 0}})


def trace(
    market: Market,
    weeks: int,
    actions: Mapping[int, Iterable[Action]] | None = None,
    watch: Callable[[Market], object] = lambda market: None,
) -> Trace:
    """Run `market` on, with `actions` by week from now."""
    seen = []
    for week in range(weeks):
        market.step((actions or {}).get(week, ()))
        state = market.state
        seen.append((state.tally, state.listings.copy(), state.rivals.copy(), state.positions))
        watch(market)
    return Trace(*map(np.stack, zip(*seen, strict=True)))


class Laboratory:
    """A world, its untouched year, and one treated product in each category."""

    def __init__(self, spec: MarketSpec, seed: int) -> None:
        self.start = Market(unconstrained(spec), seed)
        self.view, category = self.start.view(), self.start.state.listings["category"]
        self.ours = np.arange(len(self.view.products))
        groups = [np.flatnonzero(category[self.ours] == each) for each in np.unique(category[self.ours])]
        self.treated = np.array([group[seed % len(group)] for group in groups])
        self.neighbours = np.setdiff1d(np.flatnonzero(np.isin(category, category[self.treated])), self.treated)
        self._orders: dict[int, np.ndarray] = {}
        self.base = trace(self.start.branch(), WEEKS_A_YEAR, watch=self._count_orders)

    def _count_orders(self, market: Market) -> None:
        if market.week in (_QUARTER, WEEKS_A_YEAR):
            self._orders[market.week] = market.state.shoppers["orders"].copy()

    def measure(self) -> Counts:
        parts = (self._prices, self._promotion, self._advertising, self._reviews, self._positions, self._stock_out)
        found = {name: value for part in (*parts, self._costs, self._observations) for name, value in part().items()}
        return {name: np.asarray(value, float) for name, value in found.items()}

    def _names(self) -> list[str]:
        return [self.view.products[n] for n in self.treated]

    def _both(self, arm: Trace, which: np.ndarray, first: int, end: int) -> tuple[int, int]:
        return self.base.units(which, first, end), arm.units(which, first, end)

    def _prices(self) -> Mapping[str, object]:
        arms = []
        for factor in (1 - PRICE_STEP, 1 + PRICE_STEP):
            prices = np.rint(self.view.list_price[self.treated] * factor).astype(int).tolist()
            changes = [SetPrice(product=n, price_cents=p) for n, p in zip(self._names(), prices, strict=True)]
            arms.append(trace(self.start.branch(), MONTH, {0: changes}))
        return {
            "own": [arm.units(self.treated, 0, MONTH) for arm in arms],
            "cross": [arm.units(self.neighbours, 0, MONTH) for arm in arms],
        }

    def _promotion(self) -> Mapping[str, object]:
        promotions = [Promote(product=name, discount=DISCOUNT, weeks=MONTH) for name in self._names()]
        arm = trace(self.start.branch(), 2 * MONTH, {0: promotions})
        return {
            "during": self._both(arm, self.treated, 0, MONTH),
            "after": self._both(arm, self.treated, MONTH, 2 * MONTH),
        }

    def _advertising(self) -> Mapping[str, object]:
        def campaigns(bid: float, budget: float) -> list[Action]:
            rows = zip(self.view.products, self.view.bid, self.view.budget, strict=True)
            return [
                SetCampaign(product=n, bid_cents=round(bid * b), budget_cents=round(budget * c)) for n, b, c in rows
            ]

        heavy = campaigns(_HEAVY_BID, _HEAVY_BUDGET)
        lasting = trace(self.start.branch(), _HALF_YEAR, {0: heavy})
        pulse = trace(self.start.branch(), WEEKS_A_YEAR, {0: heavy, MONTH: campaigns(1, 1)})
        found: dict[str, object] = {
            "pulse": (pulse.tally["units"] - self.base.tally["units"])[:, self.ours].sum(axis=1)
        }
        for name, first, end in (("short", 0, MONTH), ("long", _HALF_YEAR - 2 * MONTH, _HALF_YEAR)):
            found[f"{name}_units"] = self._both(lasting, self.ours, first, end)
            found[f"{name}_spend"] = [arm.tally["ad_spend"][first:end, self.ours].sum() for arm in (self.base, lasting)]
        return found

    def _reviews(self) -> Mapping[str, object]:
        found: dict[str, object] = {}
        for name, stars, count in (("rating", RATING_CUT, 1.0), ("volume", MORE_REVIEWS, MORE_REVIEWS)):
            market = self.start.branch()
            market.state.listings["stars"][self.treated] *= stars
            market.state.listings["reviews"][self.treated] *= count
            arm = trace(market, MONTH)
            totals = [each.listings[:MONTH, self.treated] for each in (self.base, arm)]
            shown = [
                each["stars"].sum() / each["reviews"].sum() if name == "rating" else each["reviews"].sum()
                for each in totals
            ]
            found |= {f"{name}_units": self._both(arm, self.treated, 0, MONTH), f"{name}_shown": tuple(shown)}
        return found

    def _positions(self) -> Mapping[str, object]:
        market = self.start.branch()
        market.state.firm["shuffled"] = True
        positions = trace(market, MONTH).positions
        tenth = min(9, positions.shape[1] - 1)
        return {f"position_{name}": positions[name].sum(axis=0)[[0, tenth]] for name in ("clicks", "orders")}

    def _stock_out(self) -> Mapping[str, object]:
        arm = trace(self.start.branch(), _STOCK_OUT, {0: [SetListed(product=n, listed=False) for n in self._names()]})
        whole = np.concatenate([self.treated, self.neighbours])
        losses = [np.subtract(*self._both(arm, which, 0, _STOCK_OUT)) for which in (self.treated, whole)]
        return {"stock_out": losses}

    def _costs(self) -> Mapping[str, object]:
        market = self.start.branch()
        market.add_shock({"kind": "tariff", "size": TARIFF, "weeks": _QUARTER})
        arm, last, theirs = trace(market, _QUARTER), slice(_QUARTER - MONTH, _QUARTER), slice(len(self.ours), None)
        before, after = self.base.listings[last, theirs], arm.listings[last, theirs]
        same = (before["listed"] * after["listed"] > 0) & (self.base.rivals["generation"][last] == 0)
        same &= arm.rivals["generation"][last] == 0
        return {"pass_through": (TARIFF * before["cost"][same].sum(), (after["price"] - before["price"])[same].sum())}

    def _observations(self) -> Mapping[str, object]:
        tally, listings, count = self.base.tally, self.base.listings, len(self.ours)
        stayed = listings["listed"].all(axis=0)
        rivals = listings["listed"][:, count:].all(axis=0)
        sold = np.sort(tally["units"].sum(axis=0)[stayed])[::-1]
        sold = sold[sold > 0]
        slope = np.polyfit(np.log(np.arange(1, len(sold) + 1)), np.log(sold), 1)[0] if len(sold) > 2 else np.nan
        changes = np.diff(listings["price"][:, count:][:, rivals], axis=0) != 0
        swings = self.base.rivals["ordered"].var(axis=0) > tally["units"][:, count:].var(axis=0)
        repeats = (self._orders[WEEKS_A_YEAR] - self._orders[_QUARTER])[self._orders[_QUARTER] > 0].astype(float)
        stars = tally["stars"].sum(axis=(0, 1))
        return {
            "stars": stars,
            "good_ratings": (stars.sum(), stars[3:].sum()),
            "ad_clicks": (tally["ad_impressions"].sum(), tally["ad_clicks"].sum()),
            "ad_orders": (tally["ad_clicks"].sum(), tally["ad_orders"].sum()),
            "ad_cost": ((tally["ad_units"] * listings["price"]).sum(), tally["ad_spend"].sum()),
            "rank_slope": (1, slope),
            "returns": (tally["units"][:, :count].sum(), tally["returned"][:, :count].sum()),
            "price_changes": (changes.sum(), changes.size),
            "bullwhip": (rivals.sum(), swings[rivals].sum()),
            "repeats": (len(repeats), repeats.sum(), (repeats**2).sum()),
        }
