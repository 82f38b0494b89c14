"""What real markets do, and how each figure is worked out from the experiments' counts, pooled over worlds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simgen.core.seeding import rng
from simgen.minicorp.market.spec import WEEKS_A_YEAR
from simgen.studies.market.experiments import MONTH, PRICE_STEP, Counts

_RESAMPLES = 1000
_PRICE_GAP = np.log((1 + PRICE_STEP) / (1 - PRICE_STEP))
_DURATION_SHARE = 0.9
_ONLINE, _GROCER = ("marketplace",), ("grocer",)


@dataclass(frozen=True)
class Check:
    """`low` and `high` are its band. Several checks may make up one `regularity`, which holds if they all do."""

    name: str
    regularity: str
    low: float
    high: float
    value: Callable[[Counts], Any]
    published: str
    method: str
    kinds: tuple[str, ...] = _ONLINE + _GROCER


def _ratio(name: str) -> Callable[[Counts], Any]:
    return lambda counts: counts[name][1] / counts[name][0]


def _elasticity(effect: str, cause: str) -> Callable[[Counts], Any]:
    return lambda counts: np.log(_ratio(effect)(counts)) / np.log(_ratio(cause)(counts))


def _carry_over(counts: Counts) -> float:
    """Months from the middle of the burst until 90% of a year's extra sales have come."""
    total = np.cumsum(counts["pulse"])
    if total[-1] <= 0:
        return np.nan
    return (int(np.argmax(total >= _DURATION_SHARE * total[-1])) + 1 - MONTH / 2) * 12 / WEEKS_A_YEAR


def _mean_over_variance(counts: Counts) -> Any:
    _, mean, square = counts["repeats"] / counts["repeats"][0]
    return mean / (square - mean**2)


_short, _long = _elasticity("short_units", "short_spend"), _elasticity("long_units", "long_spend")
_AFTER = "Change in units in the 4 weeks after that promotion."
_HEAVY = "Twice the bid and 20 times the budget: units against spend"

# fmt: off
CHECKS = (
    Check("own_price_elasticity", "Own-price elasticity", -3.5, -1.8,
          lambda c: np.log(_ratio("own")(c)) / _PRICE_GAP,
          "-2.62 (Bijmolt and others, 2005)", "Price 10% up against 10% down, for 4 weeks."),
    Check("promotion_lift", "Lift from 20% off", 0.5, 1.3, lambda c: _ratio("during")(c) - 1,
          "About +73%", "Change in units during 4 weeks at 20% off."),
    Check("after_promotion", "After a promotion", 0.0, 1.0, lambda c: _ratio("after")(c) - 1,
          "A lift in marketplaces, through rank", _AFTER, _ONLINE),
    Check("after_promotion", "After a promotion", -1.0, 0.0, lambda c: _ratio("after")(c) - 1,
          "A dip in groceries (van Heerde)", _AFTER, _GROCER),
    Check("cross_price_elasticity", "Cross-price elasticity", 0.05, 0.5,
          lambda c: np.log(_ratio("cross")(c)) / _PRICE_GAP,
          "Mean 0.26, median 0.10", "Units of the category's other listings, in the price experiment."),
    Check("advertising_elasticity", "Advertising elasticity", 0.02, 0.2, _short,
          "0.12 (Sethuraman and others, 2011)", f"{_HEAVY}, in weeks 1 to 4."),
    Check("advertising_long_to_short", "Advertising elasticity", 1.3, 3.0, lambda c: _long(c) / _short(c),
          "0.24 long term, against 0.12", "That elasticity in weeks 19 to 26, over the first."),
    Check("advertising_carry_over_months", "Advertising carry-over", 2.0, 9.0, _carry_over,
          "6 to 9 months", "After a burst of 4 weeks, the time until 90% of a year's extra sales have come."),
    Check("rating_elasticity", "Review elasticity", 0.2, 0.7, _elasticity("rating_units", "rating_shown"),
          "0.417", "The stars of past reviews cut by 10%: units against the mean rating, over 4 weeks."),
    Check("review_volume_elasticity", "Review elasticity", 0.1, 0.4, _elasticity("volume_units", "volume_shown"),
          "0.236", "Past reviews doubled: units against their number, over 4 weeks.", _ONLINE),
    Check("ratings_of_4_or_more", "Ratings", 0.65, 0.88, _ratio("good_ratings"),
          "J-shaped", "Share of a year's reviews."),
    Check("tenth_to_first_clicks", "Position", 0.0, 0.5, _ratio("position_clicks"),
          "Position moves clicks (Ursu)", "Results shuffled for 4 weeks: clicks on the tenth over the first."),
    Check("tenth_to_first_conversion", "Position", 0.8, 1.2,
          lambda c: _ratio("position_orders")(c) / _ratio("position_clicks")(c),
          "but not conversion after a click", "Likewise, orders a click."),
    Check("ad_click_rate", "Sponsored ads", 0.002, 0.01, _ratio("ad_clicks"),
          "0.36% (a weak source)", "All sellers' sponsored clicks an impression, over a year.", _ONLINE),
    Check("ad_conversion", "Sponsored ads", 0.05, 0.15, _ratio("ad_orders"),
          "10% (a weak source)", "Their orders a click.", _ONLINE),
    Check("ad_cost_of_sales", "Sponsored ads", 0.15, 0.5, _ratio("ad_cost"),
          "30% (a weak source)", "Their spend over the sales from those clicks.", _ONLINE),
    Check("stock_out_loss", "Sales lost in a stock-out", 0.33, 0.58, _ratio("stock_out"),
          "33% to 58%", "A product off the page for 2 weeks: the share of its units that no other listing picks up."),
    Check("sales_rank_slope", "Sales against rank", -1.2, -0.6, _ratio("rank_slope"),
          "-0.87", "Log of a year's units on log of rank, over all listings that stayed.", _ONLINE),
    Check("return_rate", "Returns", 0.05, 0.3, _ratio("returns"),
          "19.3%", "The company's units returned over units sold, in a year.", _ONLINE),
    Check("weeks_between_price_changes", "Rivals' prices", 2.0, 8.0, _ratio("price_changes"),
          "About 3 weeks", "Over a year, for rivals that stayed."),
    Check("cost_pass_through", "Rivals' prices", 0.4, 0.9, _ratio("pass_through"),
          "60% to 75%", "A 20% tariff: the rise in rivals' prices over that in their costs, in weeks 10 to 13."),
    Check("repeat_mean_to_variance", "Repeat purchases", 0.0, 0.5, _mean_over_variance,
          "Overdispersed (CDNOW)", "Orders in the next 39 weeks by those who bought in the first 13."),
    Check("sellers_with_bullwhip", "Orders vary more than sales", 0.5, 0.9, _ratio("bullwhip"),
          "Two firms in three", "Share of rivals whose weekly orders vary more than their sales, over a year."),
)
# fmt: on


def verdicts(worlds: Sequence[Counts], kind: str) -> dict[str, Any]:
    checks = judge(worlds, kind)
    names, failed = (
        {check["regularity"] for check in some} for some in (checks, [c for c in checks if not c["holds"]])
    )
    return {"regularities": len(names), "regularities_held": len(names - failed), "checks": checks}


def judge(worlds: Sequence[Counts], kind: str) -> list[dict[str, Any]]:
    """Each check for a kind of market: its value, its 95% interval by resampling worlds, and whether the value holds.

    A value that cannot be measured, such as rivals' prices where there are none, is None and does not hold.
    """
    stacked = {name: np.stack([world[name] for world in worlds]) for name in worlds[0]}
    weights = rng(0, "bootstrap").multinomial(len(worlds), np.full(len(worlds), 1 / len(worlds)), _RESAMPLES)
    samples = [{name: row @ counts for name, counts in stacked.items()} for row in (np.ones(len(worlds)), *weights)]
    results = []
    for check in (check for check in CHECKS if kind in check.kinds):
        with np.errstate(all="ignore"):
            value, *resampled = (float(check.value(sample)) for sample in samples)
        finite = [each for each in resampled if np.isfinite(each)]
        measured = bool(np.isfinite(value))
        interval = np.quantile(finite, [0.025, 0.975]).tolist() if measured and finite and len(worlds) > 1 else None
        results.append(
            {
                "name": check.name,
                "value": value if measured else None,
                "low": check.low,
                "high": check.high,
                "holds": check.low <= value <= check.high,
                "interval": interval,
                "regularity": check.regularity,
                "published": check.published,
                "method": check.method,
            }
        )
    return results
