"""Rival sellers, one listing each. They set prices, bids and orders, and enter and leave.

A rival knows its own costs, stock, sales and clicks, and the prices on the page. It never reads another's books, the
shoppers or a hidden parameter, its own appeal included.
"""

import numpy as np

from simgen.minicorp.market import shocks
from simgen.minicorp.market.queries import NAME_BIT
from simgen.minicorp.market.ranking import category_mean
from simgen.minicorp.market.relevance import describe, word_bits
from simgen.minicorp.market.state import LISTING, NOBODY, State, cents

_PRICE_SPREAD, _COST_SPREAD, _BOLDNESS_SPREAD = 0.18, 0.08, 0.3  # standard deviations of logs, between rivals
QUALITY_SPREAD = 0.25  # standard deviation of mean satisfaction, between listings
_DEFECT_RATES = (0.01, 0.07)
_FORECAST_WEIGHTS = (0.08, 0.4)  # of last week's sales: from the stolid to the jumpy
_HASTES = (0.05, 0.5)  # likewise for closing a gap in stock
_LEAD_WEEKS = (2, 6)
_SAFETY_WEEKS = 6.0  # of sales that a rival likes to have on the shelf
_KEYWORDS = 0.25  # share of its category's, in its title
_KEPT = 0.88  # of sales that a rival expects not to be returned
_STOCK_PRESSURE = 0.05  # fall in the log of its price for each log of excess stock
_WHIM = 0.02  # standard deviation of the log of a new price: rivals probe, and err
_MENU_COST = 0.005  # a smaller change of price is not worth making
_BUDGET_SHARE = 0.15  # of `ad_share` times its sales
_LEARNING = 0.08  # weight of the last week in its profit
_CLICKS_TO_LEARN = 400.0  # after which it has half forgotten what it thought a click was worth
_USUAL_CONVERSION = 0.1  # what a newcomer assumes
_ENTRY_RESPONSE = 4.0  # elasticity of entry to the category's prices


def enter(state: State, place: int, random: np.random.Generator) -> None:
    """Put a new seller in a place."""
    spec, index = state.spec, len(state.products) + place
    number = int(state.listings["category"][index])
    state.listings[index] = np.zeros((), LISTING)
    listing, rival, category = state.listings[index], state.rivals[place], spec.categories[number]
    price, cost, boldness, appeal, quality = random.normal(size=5)
    usual = max(round(100 * category.price * np.exp(_PRICE_SPREAD * price)), 1)
    listing["category"], listing["listed"], listing["basket"] = number, 1, 1.0
    for field in ("usual_price", "list_price", "price", "remembered_price"):
        listing[field] = usual
    listing["cost"] = max(round(usual * spec.rivals.cost_share * np.exp(_COST_SPREAD * cost)), 1)
    listing["appeal"] = spec.rivals.appeal_spread * appeal
    listing["quality"] = spec.after_sale.quality + QUALITY_SPREAD * quality
    listing["defect_share"] = random.uniform(*_DEFECT_RATES)
    values = [choices[random.integers(len(choices))] for choices in category.attributes.values()]
    count = len(category.keywords)
    keywords = [category.keywords[n] for n in random.permutation(count)[: round(_KEYWORDS * count)]]
    listing["true_words"] = word_bits(category, values) | NAME_BIT
    describe(listing, category, spec.search, " ".join([category.name, *values, *keywords]), {})

    rival["choke_price"] = 2 * usual - _break_even(state, listing["cost"], usual)
    rival["ad_share"] = spec.rivals.ad_share * np.exp(_BOLDNESS_SPREAD * boldness)
    rival["click_value"], rival["profit"] = _USUAL_CONVERSION * usual, 0.0
    rival["forecast_weight"], rival["haste"] = np.exp(random.uniform(*np.log([_FORECAST_WEIGHTS, _HASTES]).T))
    rival["lead_weeks"] = random.integers(*_LEAD_WEEKS, endpoint=True)


def stock_up(state: State, places: np.ndarray, rate: np.ndarray) -> None:
    """Fill the shelves and pipelines of sellers who expect to sell at `rate`."""
    rivals = state.rivals
    rivals["forecast"][places], state.theirs["stock"][places] = rate, np.ceil(_SAFETY_WEEKS * rate)
    pipeline = np.arange(rivals["arriving"].shape[1]) < rivals["lead_weeks"][places, None]
    rivals["arriving"][places] = pipeline * cents(rate)[:, None]


def settle_in(state: State) -> None:
    """End the first half of the warm-up, in which rivals learned their size with no limit on stock."""
    ours = len(state.products)
    typical = category_mean(state, state.listings["sales_rate"])[ours:]
    state.rivals["entry_guess"] = typical / 2
    state.rivals["overhead"] = state.spec.rivals.overhead * typical * state.theirs["usual_price"]
    stock_up(state, np.arange(len(state.rivals)), state.theirs["sales_rate"])


def adapt(state: State, settled: bool) -> None:
    """Make every rival's decisions for next week."""
    ours, rivals, theirs = len(state.products), state.rivals, state.theirs
    if not len(rivals):
        return
    tally, random = state.tally[ours:], state.draws("rivals")
    looks, leaves, enters = random.random((3, len(rivals)))
    cost = theirs["cost"] * shocks.import_factor(state)[theirs["category"]]
    break_even = _break_even(state, cost, theirs["usual_price"])
    # Each seller's influence is bounded, or one absurd price could drag a whole category along.
    relative = np.clip(state.listings["price"] / state.listings["usual_price"], 0.5, 1.5)
    going_rate = category_mean(state, relative)[ours:]

    margin = (theirs["price"] - break_even) * _KEPT * (1 - state.spec.terms.commission)
    rivals["profit"] += _LEARNING * (
        tally["units"] * margin - tally["ad_spend"] - rivals["overhead"] - rivals["profit"]
    )
    if settled:
        _restock(rivals, theirs, tally)
    else:
        rivals["forecast"] = theirs["sales_rate"]
    cover = (theirs["stock"] + 1) / (_SAFETY_WEEKS * rivals["forecast"] + 1) if settled else 1.0

    # The best price on a straight demand curve lies halfway between breaking even and selling nothing.
    best = (rivals["choke_price"] * going_rate**state.spec.rivals.following + break_even) / 2
    best *= np.clip(cover, 0.3, 3) ** -_STOCK_PRESSURE * np.exp(_WHIM * random.normal(size=len(rivals)))
    best = np.maximum(cents(np.maximum(best, break_even)), 1)
    moves = (looks < state.spec.rivals.attention) & (abs(best / theirs["list_price"] - 1) > _MENU_COST)
    theirs["list_price"] = np.where(moves, best, theirs["list_price"])
    _advertise(state, tally)

    if settled:
        free = theirs["listed"] == 0
        losing = ~free & (rivals["profit"] < 0) & (leaves < state.spec.rivals.exit_chance)
        for place in losing.nonzero()[0]:
            _leave(state, place)
        for place in (free & (enters < state.spec.rivals.entry_chance * going_rate**_ENTRY_RESPONSE)).nonzero()[0]:
            _replace(state, int(place))


def _break_even(state: State, cost: np.ndarray, usual_price: np.ndarray | int) -> np.ndarray:
    terms = state.spec.terms
    return (_KEPT * cost + terms.fulfilment * usual_price) / (_KEPT * (1 - terms.commission))


def _restock(rivals: np.ndarray, theirs: np.ndarray, tally: np.ndarray) -> None:
    """Order what it expects to sell, and part of the gap between the stock that it wants and has."""
    informative = (theirs["stock"] > 0) | (tally["units"] > rivals["forecast"])
    rivals["forecast"] += informative * rivals["forecast_weight"] * (tally["units"] - rivals["forecast"])
    arriving = rivals["arriving"]
    gap = (rivals["lead_weeks"] + _SAFETY_WEEKS - 1) * rivals["forecast"] - theirs["stock"] - arriving.sum(axis=1)
    rivals["ordered"] = (
        np.maximum(cents(rivals["forecast"] + rivals["haste"] * gap), theirs["stock"] == 0) * theirs["listed"]
    )
    theirs["stock"] += arriving[:, 0]
    arriving[:, :-1], arriving[:, -1] = arriving[:, 1:].copy(), 0
    arriving[np.arange(len(rivals)), rivals["lead_weeks"] - 1] += rivals["ordered"]


def _advertise(state: State, tally: np.ndarray) -> None:
    rivals, theirs = state.rivals, state.theirs
    clicks = tally["clicks"] + tally["ad_clicks"]
    earned = tally["units"] * theirs["price"]
    rivals["click_value"] = (_CLICKS_TO_LEARN * rivals["click_value"] + earned) / (_CLICKS_TO_LEARN + clicks)
    share = rivals["ad_share"] * np.maximum(1 + shocks.level(state, "rival_bids"), 0)[theirs["category"]]
    theirs["bid"] = cents(share * rivals["click_value"]) * (theirs["stock"] > 0)
    theirs["budget"] = cents(_BUDGET_SHARE * share * rivals["forecast"] * theirs["price"]) + theirs["bid"]


def _leave(state: State, place: int) -> None:
    state.theirs["listed"][place] = state.theirs["stock"][place] = state.rivals["arriving"][place] = 0


def _replace(state: State, place: int) -> None:
    index = len(state.products) + place
    weights = {field: state.listings[field][index] for field in ("price_weight", "deal_weight", "feature_weight")}
    state.rivals["generation"][place] += 1
    enter(state, place, state.draws("entrant", place))
    for field, weight in weights.items():  # These belong to the category's shoppers, not to the seller.
        state.listings[field][index] = weight
    stock_up(state, np.array([place]), np.maximum(state.rivals["entry_guess"][[place]], 1))
    for memory in ("habit", "noticed"):
        state.shoppers[memory][state.shoppers[memory] == index] = NOBODY
