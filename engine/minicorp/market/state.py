"""All that a running market holds, as arrays of records. A checkpoint stores exactly these.

Listings are numbered with the company's products first, and then the rivals' places. Money is in cents.
Nothing here may be shown to an agent: `view` and `records` hold what the company can know.
"""

import dataclasses
import functools
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from simgen.core.seeding import rng
from simgen.core.specs import Spec
from simgen.minicorp.market.spec import MarketSpec

RETURN_WEEKS = 3  # A return comes back between one and this many weeks after the sale.
STARS = 5
NOBODY = -1


def _record(**fields: str | tuple[str, int]) -> np.dtype:
    return np.dtype([(name, *kind) if isinstance(kind, tuple) else (name, kind) for name, kind in fields.items()])


CATEGORY = _record(
    up_to="f8",  # the share of searches in this category and those before it
    first_query="i8",
    end_query="i8",
    first_member="i8",  # in `members`: its own listings, and then its complement's
    end_member="i8",
    reserve="i8",  # the least price of a click
    swing="f8",
    peak_week="f8",
)
QUERY = _record(
    category="i8",
    words="i8",  # a bit for each word of the category's vocabulary
    up_to="f8",  # the share of its category's searches in this query and those before it
    intent="f8",  # multiplies the odds of buying
)
SHOPPER = _record(
    activity="f4",
    willingness="f4",  # the most that they would pay, as a multiple of the usual price
    keenness="f4",  # multiplies their odds of buying
    segment="i4",
    home="i4",  # a category
    favourite="i4",  # a listing, as are the next two
    habit="i4",
    noticed="i4",
    noticed_until="i4",
    away_until="i4",
    orders="i4",
)
LISTING = _record(
    category="i8",
    usual_price="i8",
    list_price="i8",
    price="i8",  # after any promotion
    remembered_price="f8",
    discount="f8",
    promotion_weeks="i8",  # still to run
    feature="f8",
    cost="i8",
    stock="i8",
    bid="i8",
    budget="i8",
    keywords="i8",  # of a manual campaign, or 0 for an automatic one
    words="i8",  # that its title and stated specifications hold
    true_words="i8",
    false_words="i8",  # how many values it states that are not the product's
    focus="f8",  # relevance left after dilution
    appeal="f8",
    drift="f8",
    volatility="f8",
    quality="f8",
    defect_share="f8",
    price_weight="f8",
    deal_weight="f8",
    feature_weight="f8",
    basket="f8",
    reviews="f8",  # count, with old ones faded
    stars="f8",  # their sum, likewise
    velocity="f8",  # orders a week, as the search engine averages them, and likewise the next two
    mean_clicks="f8",
    mean_exposure="f8",
    sales_rate="f8",  # units a week while in stock, as the seller averages them
    listed="i8",  # 0 while paused, or while a rival's place is free
)
TALLY = _record(  # a listing's week
    impressions="i8",
    exposure="f8",  # impressions, weighted by the attention that their positions get
    clicks="i8",
    orders="i8",
    repeat_orders="i8",
    units="i8",
    ad_impressions="i8",
    ad_clicks="i8",
    ad_orders="i8",
    ad_units="i8",
    ad_spend="i8",
    returned="i8",  # units that came back this week
    stars=("i8", STARS),
    returning=("i8", RETURN_WEEKS),  # units of this week's sales that will come back, by delay
    broken=("i8", RETURN_WEEKS),  # those of them that are defective
    true_claims="i8",
    false_claims="i8",
)
POSITION = _record(clicks="i8", orders="i8")
PRODUCT = _record(stock_value="i8", opening_rate="f8", components="i8", inspected="i8")
RIVAL = _record(
    generation="i8",  # how many have had this place before
    choke_price="f8",  # at which it believes that it would sell nothing
    ad_share="f8",
    click_value="f8",  # sales a click, as it has found
    forecast="f8",
    forecast_weight="f8",
    haste="f8",  # share of a gap in its stock that it orders at once
    lead_weeks="i8",
    arriving=("i8", 8),  # units, by weeks from now
    ordered="i8",  # last week
    profit="f8",  # a week, averaged
    overhead="f8",
    entry_guess="f8",  # units a week that a newcomer here expects
)
RETURNING = _record(units="i8", broken="i8", refund="i8", cost="i8")
ORDER = _record(id="i8", product="i8", supplier="i8", units="i8", cost="i8", deposit="i8", placed="i8", due="i8")
DUE = _record(week="i8", amount="i8")
CLAIM = _record(id="i8", product="i8", week="i8", amount="i8", evidence="f8", true="i8")
SHOCK = _record(kind="i8", target="i8", start="i8", end="i8", size="f8")
FIRM = _record(
    first_week="i8",  # of the year
    opening_sales="i8",  # a week
    credit_limit="i8",
    holds_payments="i8",
    refund_above="f8",  # evidence at which claims are refunded unasked,
    deny_below="f8",  # and below which they are denied
    weeks_in_default="i8",
    insolvent="i8",
    orders_placed="i8",
    claims_opened="i8",
    searches="i8",  # last week
    shuffled="i8",  # whether results are in random order, for an experiment
)


@dataclass(eq=False)
class State:
    """
    Attributes:
        seed: Drew the hidden parameters and the people.
        future: Keys each week's draws.
        week: The next to run. The warm-up's are negative.
        returning: By weeks until it arrives, and by product.
        payouts, bills: What the platform owes the company, and what the company owes suppliers.
    """

    spec: MarketSpec
    seed: int
    future: int
    week: int
    categories: np.ndarray
    members: np.ndarray
    queries: np.ndarray
    shoppers: np.ndarray
    listings: np.ndarray
    tally: np.ndarray
    positions: np.ndarray
    products: np.ndarray
    rivals: np.ndarray
    supplier_defects: np.ndarray
    returning: np.ndarray
    orders: np.ndarray
    payouts: np.ndarray
    bills: np.ndarray
    claims: np.ndarray
    shocks: np.ndarray
    balances: np.ndarray
    firm: np.ndarray

    @property
    def ours(self) -> np.ndarray:
        """The company's listings, as a view."""
        return self.listings[: len(self.products)]

    @property
    def theirs(self) -> np.ndarray:
        return self.listings[len(self.products) :]

    @functools.cached_property
    def product_index(self) -> dict[str, int]:
        return {product.name: n for n, product in enumerate(self.spec.products)}

    @functools.cached_property
    def product_names(self) -> np.ndarray:
        return np.array(list(self.product_index), dtype=object)

    def draws(self, purpose: str, *keys: int) -> np.random.Generator:
        """This week's generator for a purpose. Draw a shape that no decision changes, so that branches stay paired."""
        return rng(self.future, purpose, self.week, *keys)

    def arrays(self) -> dict[str, np.ndarray]:
        """Copies."""
        return {name: _copied(getattr(self, name)) for name in ARRAYS}

    def copy(self) -> Self:
        arrays: dict[str, Any] = self.arrays()
        return dataclasses.replace(self, **arrays)


ARRAYS = tuple(field.name for field in dataclasses.fields(State) if field.type is np.ndarray)


def _copied(array: np.ndarray) -> np.ndarray:
    # As bytes, since NumPy copies records field by field, many times more slowly.
    return array.reshape(-1).view(np.uint8).copy().view(array.dtype).reshape(array.shape)


def appended(array: np.ndarray, **fields: Any) -> np.ndarray:
    """`array` with a record, or as many as the values hold, at its end."""
    rows = np.zeros(np.broadcast(*fields.values()).size, array.dtype)
    for name, value in fields.items():
        rows[name] = value
    return np.concatenate([array, rows])


def cents(amount: Any) -> np.ndarray:
    """Fractions of a cent, rounded."""
    return np.rint(amount).astype(np.int64)


@functools.lru_cache(maxsize=64)
def constants(section: Spec) -> np.ndarray:
    """The numbers of a section of the spec, as one record that a kernel can read."""
    numbers = {name: value for name, value in section if isinstance(value, int | float)}
    return np.array([tuple(numbers.values())], [(name, "f8") for name in numbers])
