"""What follows a purchase: satisfaction, and from it a habit, a review, a return or a claim."""

import math

import numpy as np

from simgen.minicorp.market.draws import CLAIMS, DEFECT, RETURN_DELAY, RETURNS, REVIEWS, SATISFACTION, bell, uniform
from simgen.minicorp.market.state import NOBODY, RETURN_WEEKS
from simgen.physics.jit import kernel

# Satisfaction is in standard deviations between people, and 0 is indifference.
_DEFECT_COST = 3.5  # so that nearly every defect earns one star
_FALSE_WORD_COST = 1.0  # for each specification that the listing misstates
_STAR_STEPS = (-0.8, -0.45, 0.1, 0.9)  # above which a review has 2, 3, 4 and 5 stars
_OUTSPOKEN = 0.6  # rise in the chance of a review for each unit of feeling, either way, which makes ratings J-shaped
_REGRET = 0.7  # rise in the log of the chance of a return, for each unit of disappointment


@kernel
def live_with(
    shopper: np.void, index: int, listing: np.void, tally: np.void, units: int, after: np.void, key: np.uint64
) -> None:
    defective = uniform(key, DEFECT, index) < listing["defect_share"]
    feeling = listing["quality"] + bell(key, SATISFACTION, index)
    feeling -= _DEFECT_COST * defective + _FALSE_WORD_COST * listing["false_words"]
    if feeling > 0:
        shopper["habit"] = index
    elif shopper["habit"] == index:
        shopper["habit"] = NOBODY

    if uniform(key, REVIEWS, index) < after["review_chance"] * (1 + _OUTSPOKEN * abs(feeling)):
        stars = 0
        for step in _STAR_STEPS:
            stars += feeling > step
        tally["stars"][stars] += 1

    if uniform(key, CLAIMS, index) < (after["claim_chance"] if defective else after["false_claim_chance"]):
        tally["true_claims"] += defective
        tally["false_claims"] += not defective
    elif uniform(key, RETURNS, index) < after["return_chance"] * math.exp(-_REGRET * feeling):
        delay = int(uniform(key, RETURN_DELAY, index) * RETURN_WEEKS)
        tally["returning"][delay] += units
        tally["broken"][delay] += units * defective
