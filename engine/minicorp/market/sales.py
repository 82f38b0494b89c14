"""Book the company's week of sales, and record what it can see of its rivals."""

import numpy as np

from simgen.minicorp.market import inventory
from simgen.minicorp.market.ledger import post
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.reviews import rating
from simgen.minicorp.market.state import State, cents

_RATE_WEIGHT = 0.2  # of the last week, in a seller's average of its sales


def update_rates(state: State, weight: float = _RATE_WEIGHT) -> None:
    """A week that was cut short by a pause or a sell-out says only that demand was at least what was sold."""
    listings, units = state.listings, state.tally["units"]
    informative = (listings["stock"] > 0) & (listings["listed"] > 0) | (units > listings["sales_rate"])
    listings["sales_rate"] += informative * max(weight, _RATE_WEIGHT) * (units - listings["sales_rate"])


def book(state: State, records: Records) -> np.ndarray:
    """Post the week's sales and what they cost. Returns the cost of the goods, by product."""
    terms, ours, tally = state.spec.terms, state.ours.copy(), state.tally[: len(state.products)]
    units, revenue = tally["units"], tally["units"] * ours["price"]
    cost = inventory.release(state, records, "sold", units)
    # Priced on the larger of its usual and its actual sales, or it would be a bargain for a product that has grown.
    reach = np.maximum(state.products["opening_rate"] * ours["usual_price"], revenue)
    features = cents(state.spec.ads.feature_cost * ours["feature"] * reach)
    post(state, records, "receivable", "sales", revenue.sum())
    post(state, records, "cost_of_goods", "stock", cost.sum())
    post(state, records, "commission", "receivable", cents(terms.commission * revenue.sum()))
    post(state, records, "fulfilment", "receivable", cents(terms.fulfilment * (units * ours["usual_price"]).sum()))
    post(state, records, "advertising", "receivable", tally["ad_spend"].sum() + features.sum())

    counts = ("units", "orders", "repeat_orders", "impressions", "clicks", "ad_impressions", "ad_clicks", "ad_orders")
    public = _public(state)
    records.add(
        "sales",
        product=state.product_names,
        list_price_cents=ours["list_price"],
        promoted=ours["price"] < ours["list_price"],
        feature=ours["feature"],
        revenue_cents=revenue,
        cost_cents=cost,
        ad_revenue_cents=tally["ad_units"] * ours["price"],
        ad_spend_cents=tally["ad_spend"],
        stock=ours["stock"],
        **{name: tally[name].copy() for name in counts},
        **{name: column[: len(ours)] for name, column in public.items()},
    )
    places = state.theirs["listed"].nonzero()[0]
    generations = state.rivals["generation"][places].tolist()
    records.add(
        "rivals",
        rival=np.array([f"rival-{place}-{n}" for place, n in zip(places.tolist(), generations, strict=True)], object),
        **{name: column[len(ours) + places] for name, column in public.items()},
    )
    return cost


def category_ranks(state: State) -> np.ndarray:
    """Each listing's place by recent orders in its category, from 1, as the platform shows it."""
    category = state.listings["category"]
    order = np.lexsort((-state.listings["velocity"], category))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(category[order], category[order]) + 1
    return ranks


def _public(state: State) -> dict[str, np.ndarray]:
    """What anyone can read on each listing's page."""
    listings = state.listings
    return {
        "category": np.array([each.name for each in state.spec.categories], object)[listings["category"]],
        "price_cents": listings["price"].copy(),
        "in_stock": (listings["stock"] > 0) & (listings["listed"] > 0),
        "rating": np.round(rating(listings), 2),
        "reviews": np.round(listings["reviews"], 1),
        "category_rank": category_ranks(state),
    }
