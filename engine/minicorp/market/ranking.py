"""Organic rank. It feeds on past sales, clicks and conversion, so success and failure both last."""

import numpy as np

from simgen.minicorp.market.draws import RANK, subkey, uniform
from simgen.minicorp.market.relevance import relevance
from simgen.minicorp.market.state import NOBODY, State
from simgen.physics.jit import compile_entry, kernel

PLACE = np.dtype([("listing", "i8"), ("score", "f8"), ("relevance", "f8")])
"""A place on a query's page, or among its bidders."""

_NEWCOMER = 0.15  # of its category's average record, that the engine credits any listing with


def category_mean(state: State, values: np.ndarray) -> np.ndarray:
    """For each listing, the mean of `values` over what is listed in its category."""
    category, listed = state.listings["category"], state.listings["listed"]
    return (np.bincount(category, values * listed) / np.maximum(np.bincount(category, listed), 1))[category]


def standing(state: State) -> np.ndarray:
    """Each listing's score before relevance. It is 0 for one that cannot be shown."""
    listings, search = state.listings, state.spec.search
    orders, clicks, exposure = (
        listings[field] + _NEWCOMER * category_mean(state, listings[field]) + 1e-9
        for field in ("velocity", "mean_clicks", "mean_exposure")
    )
    factors = {
        "sales_weight": orders,
        "click_weight": clicks / exposure,
        "conversion_weight": orders / clicks,
        "offer_weight": listings["usual_price"] / listings["price"],
    }
    score = ((listings["listed"] > 0) & (listings["stock"] > 0)).astype(float)
    for weight, factor in factors.items():
        # Relative to its own category, so that a busy complement does not crowd out what was sought.
        score *= (factor / np.maximum(category_mean(state, factor), 1e-12)) ** getattr(search, weight)
    return score


def learn(state: State) -> None:
    """Fold the week into the engine's averages."""
    listings, tally = state.listings, state.tally
    for field, seen in (
        ("velocity", tally["orders"]),
        ("mean_clicks", tally["clicks"] + tally["ad_clicks"]),
        ("mean_exposure", tally["exposure"]),
    ):
        listings[field] += state.spec.search.learning * (seen - listings[field])


@kernel
def clear(places: np.ndarray) -> None:
    for place in places:
        place["listing"], place["score"], place["relevance"] = NOBODY, 0.0, 0.0


@kernel
def insert(places: np.ndarray, listing: int, score: float, match: float) -> None:
    """Keep the best scores, in falling order. A score of 0 gets no place."""
    at = len(places) - 1
    if score <= places[at]["score"]:
        return
    while at > 0 and places[at - 1]["score"] < score:
        below, above = places[at], places[at - 1]
        below["listing"], below["score"], below["relevance"] = above["listing"], above["score"], above["relevance"]
        at -= 1
    places[at]["listing"], places[at]["score"], places[at]["relevance"] = listing, score, match


@compile_entry
def rank(
    pages: np.ndarray,
    key: np.uint64,
    queries: np.ndarray,
    categories: np.ndarray,
    members: np.ndarray,
    listings: np.ndarray,
    standings: np.ndarray,
    jitters: np.ndarray,
    search: np.ndarray,
    shuffled: bool,
) -> None:
    """Fill each query's page. `jitters` are evenly likely factors on a score."""
    for n in range(len(queries)):
        query, page, query_key = queries[n], pages[n], subkey(key, n)
        category = categories[query["category"]]
        clear(page)
        for listing in members[category["first_member"] : category["end_member"]]:
            if standings[listing] > 0:
                match, draw = relevance(query, listings[listing], search[0]), uniform(query_key, RANK, listing)
                score = draw if shuffled else standings[listing] * match * jitters[int(draw * len(jitters))]
                insert(page, listing, score, match)
