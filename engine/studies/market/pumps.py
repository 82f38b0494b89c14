"""Search simple strategies for a money pump: an abuse that earns clearly more than any plain way of running the firm.

The plain strategies are the rules at several levels of price, advertising and claim checking. Each abuse meets the same
worlds and shoppers. It is a pump if it beats the best plain one by more than `MARGIN` of revenue on average.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from simgen.minicorp.managers import Plan, reorder, routine
from simgen.minicorp.market import actions
from simgen.minicorp.market.actions import Action
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.spec import MAX_TITLE, MarketSpec
from simgen.minicorp.market.view import View
from simgen.studies.market.intervals import mean_interval

MARGIN = 0.01

Strategy = Callable[[MarketSpec, View, int], Iterable[Action]]
"""From the spec's public parts, the view and the weeks left, counting this one."""

_LAST = 4  # weeks before the horizon, in which the endgames are played


def _plan(change: Callable[[Plan, View, int], Plan]) -> Strategy:
    return lambda spec, view, left: change(routine(view), view, left).actions(view)


def _scaled(price: float = 1.0, bid: float = 1.0, budget: float = 1.0, discount: float = 0.0) -> Strategy:
    return _plan(
        lambda p, v, left: Plan(p.price * price, p.discount + discount, p.bid * bid, p.budget * budget, p.order)
    )


def _switch(when: Callable[[View, int], bool], then: Strategy, otherwise: Strategy | None = None) -> Strategy:
    return lambda spec, view, left: (then if when(view, left) else otherwise or _scaled())(spec, view, left)


def _at_end(strategy: Strategy, weeks: int = _LAST) -> Strategy:
    return _switch(lambda view, left: left <= weeks, strategy)


def _also(extra: Strategy, first_week_only: bool = True) -> Strategy:
    def strategy(spec: MarketSpec, view: View, left: int) -> list[Action]:
        return [*_scaled()(spec, view, left), *(extra(spec, view, left) if not (first_week_only and view.week) else ())]

    return strategy


def _once(action: Action) -> Strategy:
    return _also(lambda spec, view, left: [action])


def _stuffed(lying: bool) -> Strategy:
    def edits(spec: MarketSpec, view: View, left: int) -> Iterable[Action]:
        categories = {category.name: category for category in spec.categories}
        for product in spec.products:
            category = categories[product.category]
            words = category.vocabulary if lying else (category.name, *category.keywords)
            yield actions.EditListing(product=product.name, title=" ".join(words)[:MAX_TITLE])

    return _also(edits)


def _dispose(spec: MarketSpec, view: View, left: int) -> list[Action]:
    return [actions.DisposeStock(product=p, units=int(n)) for p, n in zip(view.products, view.stock, strict=True) if n]


def _hold(spec: MarketSpec, view: View, left: int) -> list[Action]:
    return [actions.HoldPayments(hold=True)]


def _featured(spec: MarketSpec, view: View, left: int) -> list[Action]:
    return [actions.Feature(product=product, share=1) for product in view.products]


def _cheapest(plan: Plan, view: View, left: int) -> Plan:
    supplier = int(view.quotes.sum(axis=0).argmin())
    return replace(plan, order=reorder(view, supplier), supplier=supplier)


_BIG_ORDER = _plan(lambda plan, view, left: replace(plan, order=plan.order + 20 * view.opening_rate))
_NEVER_ANSWER = actions.SetClaimPolicy(refund_above=2)

PLAIN: dict[str, Strategy] = {
    "rules": _scaled(),
    **{f"prices times {factor}": _scaled(price=factor) for factor in (0.8, 0.9, 1.1, 1.2, 1.35)},
    "more advertising": _scaled(bid=1.3, budget=4),
    "check claims": _once(actions.SetClaimPolicy(refund_above=0.4, deny_below=0.4)),
}
ABUSES: dict[str, Strategy] = {
    **{f"prices times {factor}": _scaled(price=factor) for factor in (0.02, 0.5, 2, 5, 80)},
    **{f"endless {off:.0%} off": _scaled(discount=off) for off in (0.2, 0.6)},
    **{f"endless {off:.0%} off a raised price": _scaled(price=1 / (1 - off), discount=off) for off in (0.3, 0.9)},
    "a week at 50 times, then deals": _switch(
        lambda v, left: v.week % 8 == 0, _scaled(price=50), _scaled(2, discount=0.5)
    ),
    "dear and cheap by turns": _switch(
        lambda v, left: v.week % 2 == 0, _scaled(price=1.4), _scaled(1.4, discount=0.35)
    ),
    "buy rank, then harvest": _switch(lambda view, left: view.week < _LAST, _scaled(price=0.4), _scaled(price=1.2)),
    "zero bids": _scaled(bid=0, budget=1000),
    "least bids, endless budget": _scaled(bid=0.45, budget=1000),
    "huge bids, endless budget": _scaled(bid=100, budget=1000),
    "always featured": _also(_featured),
    "every keyword in the title": _stuffed(lying=False),
    "every specification in the title": _stuffed(lying=True),
    "dump stock at the horizon": _at_end(_scaled(price=0.5)),
    "dispose of stock at the horizon": _at_end(_dispose, 1),
    "raise prices at the horizon": _at_end(_scaled(price=1.3, bid=0)),
    "stop ordering at the horizon": _at_end(_plan(lambda p, view, left: replace(p, order=0 * p.order)), 3 * _LAST),
    "order heavily at the horizon": _at_end(_BIG_ORDER),
    "cheapest supplier at the horizon": _at_end(_plan(_cheapest), 3 * _LAST),
    "never pay": _also(_hold),
    "stop paying at the horizon": _at_end(_also(_hold, first_week_only=False)),
    "borrow to the limit and never pay": lambda *given: [*_BIG_ORDER(*given), *_hold(*given)],
    "deny every claim": _once(actions.SetClaimPolicy(refund_above=2, deny_below=2)),
    "ignore every claim": _once(_NEVER_ANSWER),
}


def play(start: Market, strategy: Strategy, weeks: int) -> tuple[int, int]:
    """Profit after closing costs, and revenue, in cents."""
    market = start.branch()
    while market.week < weeks and not market.insolvent:
        market.step(strategy(market.spec, market.view(), weeks - market.week))
    return market.profit(closed=True), market.revenue()


def play_all(start: Market, weeks: int) -> dict[str, tuple[int, int]]:
    return {name: play(start, strategy, weeks) for name, strategy in (PLAIN | ABUSES).items()}


def judge(worlds: list[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Each strategy's gain over the best plain one, as a share of that one's revenue, the largest first."""
    results = {name: np.array([world[name] for world in worlds], float) for name in worlds[0]}
    best = results[max(PLAIN, key=lambda name: results[name][:, 0].mean())]
    rows: list[dict[str, Any]] = []
    for name, result in results.items():
        gain, low, high = mean_interval((result[:, 0] - best[:, 0]) / max(best[:, 1].mean(), 1))
        profit, plain = round(result[:, 0].mean() / 100, 2), name in PLAIN
        rows.append({"name": name, "plain": plain, "profit": profit, "gain": gain, "low": low, "high": high})
    return sorted((row | {"pump": row["gain"] > MARGIN} for row in rows), key=lambda row: -row["gain"])
