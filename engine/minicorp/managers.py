"""Simple managers: one decision-maker for the whole company, who sees only its `View`.

They keep no memory, so a checkpoint of the market is a checkpoint of them too.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from simgen.core.seeding import rng
from simgen.minicorp.market.actions import Action, PlaceOrder, Promote, SetCampaign, SetPrice
from simgen.minicorp.market.state import cents
from simgen.minicorp.market.view import View

_SAFETY_WEEKS = 6.0  # of sales that the rules keep beyond the lead time: enough for a late delivery in a busy season
_PASS_THROUGH = 0.6  # of a change in the cost of a unit, that goes into its price
_SHORT_WEEKS, _RATIONING = 2.0, 1.1  # With less stock than this, the price rises by this factor and advertising stops.
_AD_SHARE = 0.015  # of a product's sales
_EXPERIMENT = 0.2  # An experimenter moves the log of each price by up to this.


@dataclass(frozen=True, eq=False)
class Plan:
    """A week's routine decisions, by product, in cents and units. Orders go to one supplier."""

    price: np.ndarray
    discount: np.ndarray
    bid: np.ndarray
    budget: np.ndarray
    order: np.ndarray
    supplier: int = 0

    def actions(self, view: View) -> list[Action]:
        """Those that change something. An order below the supplier's minimum is left out."""
        names, price, bid, budget = view.products, np.maximum(cents(self.price), 1), cents(self.bid), cents(self.budget)
        order, supplier = cents(self.order), view.suppliers[self.supplier]

        def where(changed: np.ndarray) -> list[int]:
            return changed.nonzero()[0].tolist()

        return [
            *(SetPrice(product=names[n], price_cents=int(price[n])) for n in where(price != view.list_price)),
            *(Promote(product=names[n], discount=float(self.discount[n])) for n in where(self.discount > 0)),
            *(
                SetCampaign(product=names[n], bid_cents=int(bid[n]), budget_cents=int(budget[n]))
                for n in where((bid != view.bid) | (budget != view.budget))
            ),
            *(
                PlaceOrder(product=names[n], supplier=supplier, units=int(order[n]))
                for n in where(order >= view.minimum_orders[:, self.supplier])
            ),
        ]


def reorder(view: View, supplier: int = 0) -> np.ndarray:
    """Units to order so that stock lasts until the next delivery, scaled down to what the company can afford."""
    gap = (view.lead_weeks[supplier] + _SAFETY_WEEKS) * view.sales_rate - view.stock - view.on_order
    least = view.minimum_orders[:, supplier]
    units = np.where(gap > 0, np.maximum(np.ceil(gap), least), 0)
    affordable = 0 if view.overdue else max(min(view.headroom, view.spendable), 0)
    urgent_first = np.argsort((view.stock + view.on_order) / np.maximum(view.sales_rate, 1e-9), kind="stable")
    cost = (units * view.quotes[:, supplier])[urgent_first]
    left = np.maximum(affordable - (np.cumsum(cost) - cost), 0)
    units[urgent_first] = np.minimum(units[urgent_first], left // view.quotes[urgent_first, supplier])
    return np.where(units >= least, units, 0)


def routine(view: View) -> Plan:
    """Keep the shelves full, pass on part of any change in costs, and advertise a little of what is in stock."""
    short = view.stock < _SHORT_WEEKS * view.sales_rate
    price = (view.usual_price + _PASS_THROUGH * (view.quotes[:, 0] - view.usual_cost)) * np.where(short, _RATIONING, 1)
    budget = np.where(short, 0, _AD_SHARE * view.sales_rate * view.usual_price + view.usual_bid)
    # Budgets move in whole clicks, so that they are not rewritten every week.
    budget = np.round(budget / view.usual_bid) * cents(view.usual_bid)
    return Plan(price, np.zeros(len(price)), view.usual_bid, budget, reorder(view))


def _rules(view: View, seed: int) -> list[Action]:
    return routine(view).actions(view)


def _idle(view: View, seed: int) -> list[Action]:
    return []


def _experimenter(view: View, seed: int) -> list[Action]:
    """The rules, with prices drawn anew each week, which makes sales that `company fit` can learn from."""
    change = rng(seed, "experiment", view.week).uniform(-_EXPERIMENT, _EXPERIMENT, len(view.products))
    return replace(routine(view), price=view.usual_price * np.exp(change)).actions(view)


def _random(view: View, seed: int) -> list[Action]:
    levers = rng(seed, "random manager", view.week).uniform(-1, 1, (len(view.products), len(LEVERS)))
    return from_levers(view, levers).actions(view)


MANAGERS: dict[str, Callable[[View, int], list[Action]]] = {
    "rules": _rules,
    "idle": _idle,
    "random": _random,
    "experimenter": _experimenter,
}
"""Each takes the view and a seed of its own."""

LEVERS = ("price", "discount", "bid", "budget", "order")
"""A plan as numbers from -1 to 1 for each product. All at 0 is the usual price and bid, with nothing spent."""

_PRICE_REACH, _BID_REACH = 2.0, 4.0  # times the usual, either way
_MOST_DISCOUNT = 0.5
_MOST_BUDGET = 0.2  # of a product's opening sales
_MOST_ORDER = 8.0  # weeks of opening sales beyond the supplier's minimum


def from_levers(view: View, levers: np.ndarray) -> Plan:
    price, discount, bid, budget, order = np.clip(levers, -1, 1).astype(float).T
    return Plan(
        price=view.usual_price * _PRICE_REACH**price,
        discount=_MOST_DISCOUNT * np.maximum(discount, 0),
        bid=view.usual_bid * _BID_REACH**bid,
        budget=_MOST_BUDGET * np.maximum(budget, 0) * view.opening_rate * view.usual_price,
        order=np.where(order > 0, view.minimum_orders[:, 0] - 0.49 + _MOST_ORDER * order * view.opening_rate, 0),
    )


def to_levers(view: View, plan: Plan) -> np.ndarray:
    """The nearest that the levers come to a plan."""
    levers = [
        np.log(plan.price / view.usual_price) / np.log(_PRICE_REACH),
        plan.discount / _MOST_DISCOUNT,
        np.log(plan.bid / view.usual_bid) / np.log(_BID_REACH),
        plan.budget / (_MOST_BUDGET * view.opening_rate * view.usual_price),
        np.where(
            plan.order > 0, (plan.order - view.minimum_orders[:, 0] + 0.49) / (_MOST_ORDER * view.opening_rate), -1
        ),
    ]
    return np.clip(np.stack(levers, axis=1), -1, 1)
