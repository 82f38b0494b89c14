"""What each offer is worth to each segment this week, and what people remember of its price."""

import numpy as np

from simgen.minicorp.market.ranking import category_mean
from simgen.minicorp.market.reviews import USUAL_RATING, rating
from simgen.minicorp.market.state import State, cents

_DEEPEST_DEAL = 0.4  # A larger share off draws no more notice, though the low price itself still counts.
_DRIFT_MEMORY = 0.95  # of a change in taste that is left after a week
_FEW_REVIEWS = 0.1  # of its category's mean count, added to each, so that a newcomer is not infinitely behind
_LARGEST_UTILITY = 60.0  # keeps exponentials finite


def set_prices(state: State) -> None:
    listings = state.listings
    off = np.where(listings["promotion_weeks"] > 0, listings["discount"], 0.0)
    listings["price"] = np.maximum(cents(listings["list_price"] * (1 - off)), 1)


def deal_depth(listings: np.ndarray) -> np.ndarray:
    """A promotion counts from the price that people remember paying, so an endless one is soon no deal at all."""
    below = 1 - listings["price"] / np.minimum(listings["remembered_price"], listings["list_price"])
    return np.clip(below, 0, _DEEPEST_DEAL)


def utilities(state: State) -> np.ndarray:
    """By listing and segment. It moves tastes on by a week."""
    listings, people = state.listings, state.spec.shoppers
    slow, quick = state.draws("tastes").normal(size=(2, len(listings)))
    listings["drift"] = _DRIFT_MEMORY * listings["drift"] + people.taste_drift * (1 - _DRIFT_MEMORY**2) ** 0.5 * slow
    common = listings["appeal"] + listings["drift"] + listings["volatility"] * quick
    common += listings["deal_weight"] * deal_depth(listings) + listings["feature_weight"] * listings["feature"]
    price = -listings["price_weight"] * np.log(listings["price"] / listings["usual_price"])
    volume = (listings["reviews"] + 1) / (category_mean(state, listings["reviews"]) + 1)
    reviews = people.rating_weight * np.log(rating(listings) / USUAL_RATING)
    reviews += people.volume_weight * np.log((volume + _FEW_REVIEWS) / (1 + _FEW_REVIEWS))
    by_segment = [common + each.price * price + each.reviews * reviews for each in people.segments]
    return np.clip(np.stack(by_segment, axis=1), -_LARGEST_UTILITY, _LARGEST_UTILITY)


def remember(state: State) -> None:
    """People learn a price by paying it, so a week at a price that nobody paid teaches them nothing."""
    listings = state.listings
    paid = np.minimum(state.tally["orders"] / np.maximum(listings["velocity"], 1), 1)
    weight = state.spec.shoppers.price_memory * paid
    listings["remembered_price"] *= (listings["price"] / listings["remembered_price"]) ** weight
    listings["promotion_weeks"] = np.maximum(listings["promotion_weeks"] - 1, 0)
