"""Open the shop for a week: rank the pages, gather the bids, and let the shoppers in."""

import functools
from statistics import NormalDist

import numpy as np

from simgen.core.seeding import derive
from simgen.minicorp.market import auction, offers, ranking, shocks
from simgen.minicorp.market.seasons import season
from simgen.minicorp.market.shoppers import Shop, run_searches
from simgen.minicorp.market.state import POSITION, TALLY, State, constants

_JITTERS = 256  # steps of the bell curve that jitters rank


def run_shop(state: State) -> None:
    """Fill `state.tally` and `state.positions`, and take what is sold out of stock."""
    spec, people = state.spec, state.spec.shoppers
    catalogue = state.queries, state.categories, state.members, state.listings
    search, ads = constants(spec.search), constants(spec.ads)
    offers.set_prices(state)

    pages = np.empty((len(state.queries), spec.search.page), ranking.PLACE)
    jitters, shuffled = _jitters(spec.search.jitter), bool(state.firm["shuffled"][0])
    ranking.rank(pages, _key(state, "ranking"), *catalogue, ranking.standing(state), jitters, search, shuffled)
    bidders = np.empty((len(state.queries), auction.BIDDERS), ranking.PLACE)
    auction.gather_bids(bidders, *catalogue, search, ads)

    utility = np.ascontiguousarray(offers.utilities(state).T)
    attention = np.arange(1.0, spec.search.page + 1) ** -spec.search.position_decay
    state.tally, state.positions = np.zeros(len(state.listings), TALLY), np.zeros(spec.search.page, POSITION)
    shop = Shop(
        categories=state.categories,
        queries=state.queries,
        listings=state.listings,
        pages=pages,
        bidders=bidders,
        demand=season(state) * np.maximum(1 + shocks.level(state, "demand"), 0),
        pull=np.exp(people.click_share * utility),
        worth=people.buying_odds * np.exp((1 - people.click_share) * utility),
        deal_depth=offers.deal_depth(state.listings),
        attention=attention / attention.sum(),
        ad_attention=spec.ads.attention * np.arange(1.0, spec.ads.slots + 1) ** -spec.search.position_decay,
        tally=state.tally,
        positions=state.positions,
        slots=np.empty(spec.ads.slots, auction.SLOT),
        weights=np.empty(spec.ads.slots + spec.search.page),
        people=constants(people),
        ads=ads,
        after_sale=constants(spec.after_sale),
    )
    # Budgets and stock run out as the week goes on, so the same people must not always come last.
    first = derive(state.future, "first shopper", state.week) % people.count
    state.firm["searches"] = run_searches(shop, state.shoppers, state.week, _key(state, "shoppers"), first)
    offers.remember(state)
    ranking.learn(state)


def _key(state: State, purpose: str) -> np.uint64:
    return np.uint64(derive(state.future, purpose, state.week))


@functools.lru_cache(maxsize=16)
def _jitters(spread: float) -> np.ndarray:
    return np.exp([spread * NormalDist().inv_cdf((n + 0.5) / _JITTERS) for n in range(_JITTERS)])
