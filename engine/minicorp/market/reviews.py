"""Reviews: published the week after the sale, and fading with age."""

import numpy as np

from simgen.minicorp.market.records import Records
from simgen.minicorp.market.state import STARS, State

USUAL_RATING = 4.1  # stars: what people assume of a listing with no reviews
_ASSUMED_REVIEWS = 3.0  # how many reviews that assumption is worth


def rating(listings: np.ndarray) -> np.ndarray:
    return (listings["stars"] + _ASSUMED_REVIEWS * USUAL_RATING) / (listings["reviews"] + _ASSUMED_REVIEWS)


def publish(state: State, records: Records) -> None:
    listings, stars, kept = state.listings, state.tally["stars"], 1 - state.spec.after_sale.review_fading
    listings["reviews"] = kept * listings["reviews"] + stars.sum(axis=1)
    listings["stars"] = kept * listings["stars"] + stars @ np.arange(1, STARS + 1)
    ours = stars[: len(state.products)]
    product, level = np.nonzero(ours)
    records.add("reviews", product=state.product_names[product], stars=level + 1, count=ours[product, level])
