"""A market as plain data, ``simgen.market/1``.

Money is in currency units here, since people write these files, and in integer cents once the market runs. Sizes that
would have to change with the number of shoppers, such as capital and minimum orders, are in weeks of opening sales.
The defaults were tuned with ``simgen company fidelity`` on seed 1000.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.specs import Document, Share, Spec

WEEKS_A_YEAR = 52
MAX_PRODUCTS = 4000  # what fits in a YAML file of 1 MiB
MAX_LISTINGS = 50_000
MAX_SHOPPERS = 10_000_000
MAX_WORDS = 62  # of a category, each a bit of one integer
MAX_TITLE = 200  # characters
MAX_PRICE = 1_000_000  # currency units

Name = Annotated[str, Field(min_length=1, max_length=MAX_TITLE)]
Weight = Annotated[float, Field(ge=0, le=20)]
Weeks = Annotated[int, Field(ge=0, le=WEEKS_A_YEAR)]
Money = Annotated[float, Field(ge=0.01, le=MAX_PRICE)]
ShockKind = Literal["demand", "tariff", "freight", "shortage", "defects", "rival_bids"]


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


class Segment(Spec):
    """A kind of shopper. `price` and `reviews` multiply how much those matter to it."""

    name: Name  # for people to read
    share: Annotated[float, Field(gt=0, le=1)]  # of the shoppers
    price: Weight = 1.0
    reviews: Weight = 1.0


class Shoppers(Spec):
    count: Annotated[int, Field(ge=100, le=MAX_SHOPPERS)] = 80_000  # of people
    # their kinds
    segments: Annotated[tuple[Segment, ...], Field(min_length=1, max_length=16)] = (
        Segment(name="bargain", share=0.3, price=1.4, reviews=0.6),
        Segment(name="mainstream", share=0.5),
        Segment(name="discerning", share=0.2, price=0.6, reviews=1.6),
    )
    activity: Annotated[float, Field(gt=0, le=0.95)] = 0.35  # searches a week, on average
    evenness: Annotated[float, Field(ge=0.1, le=100)] = 1.2  # of activity over people: a beta distribution's a + b
    # standard deviation of the log of the odds of buying, over people
    keenness: Annotated[float, Field(ge=0, le=3)] = 0.8
    home_share: Share = 0.75  # of a person's searches that are in their own category
    clicks: Annotated[float, Field(gt=0, le=20)] = 1.9  # a search, if the page had all of their attention
    elsewhere: Annotated[float, Field(gt=0, le=100)] = 1.1  # the pull of other shops; a page of ordinary offers has 1
    buying_odds: Annotated[float, Field(gt=0, le=100)] = 0.135  # of an ordinary offer after a click, against leaving
    click_share: Share = 0.6  # of an offer's utility that shows on the results page, and so acts on clicks
    price_weight: Weight = 2.4  # utility per log of price
    deal_weight: Weight = 0.5  # utility of a promotion, per share off the price that they remember
    feature_weight: Weight = 0.35  # utility of being featured
    rating_weight: Weight = 0.42  # utility per log of the mean rating
    volume_weight: Weight = 0.2  # utility per log of the number of reviews
    price_memory: Share = 0.15  # how far the remembered price moves to the one paid, in an ordinary week
    willingness: Annotated[float, Field(ge=1, le=100)] = 1.5  # times the usual price, above which some refuse to pay
    favourite_pull: Weight = 2.0  # extra attention to the brand that a person has always liked
    habit_pull: Weight = 1.5  # extra attention to what they last bought and liked
    notice_chance: Share = 0.05  # that an advertisement which they see stays with them
    notice_pull: Weight = 1.5  # extra attention to it
    notice_weeks: Annotated[float, Field(ge=0, le=520)] = 7.0  # how long it stays, on average
    stockpiling: Weight = 0.0  # extra baskets bought per share off
    basket_weeks: Weight = 3.0  # how long an extra basket keeps a person away
    taste_drift: Annotated[float, Field(ge=0, le=2)] = 0.1  # standard deviation of slow changes in a listing's utility


class Search(Spec):
    queries: Annotated[int, Field(ge=1, le=100_000)] = 1000  # at most; a category needs words to make its share
    zipf: Annotated[float, Field(ge=0, le=3)] = 0.9  # exponent of volume against a query's rank
    page: Annotated[int, Field(ge=1, le=100)] = 16  # organic results
    position_decay: Annotated[float, Field(ge=0, le=3)] = 0.55  # attention falls as position to this power
    substitute: Share = 0.55  # relevance left by each word of the query that a listing lacks
    complement: Share = 0.04  # relevance of a listing that only goes with what was sought
    dilution: Share = 0.62  # relevance lost by a title with all of its category's keywords. A few cost little
    sales_weight: Weight = 0.45  # exponent of sales velocity in organic rank
    click_weight: Weight = 0.2  # and of the click rate
    conversion_weight: Weight = 0.2  # and of conversion
    offer_weight: Weight = 0.3  # and of cheapness
    learning: Annotated[float, Field(gt=0, le=1)] = 0.15  # weight of the last week in those averages
    jitter: Weight = 0.35  # standard deviation of the log of a listing's score, from query to query and week to week


class Ads(Spec):
    slots: Annotated[int, Field(ge=0, le=10)] = 4  # sponsored places on a page
    attention: Share = 0.015  # to the first slot; all organic positions together have 1
    reserve: Share = 0.01  # the least price of a click, as a share of the category's price
    participation: Share = 0.7  # share of eligible auctions that pacing lets a campaign enter
    automatic_relevance: Share = 0.4  # the least at which automatic targeting bids
    usual_bid: Share = 0.035  # of a product's price: what the company bids when the run opens
    usual_budget: Share = 0.015  # of its weekly sales
    feature_cost: Weight = 0.2  # of a product's weekly sales, for a week of being featured


class AfterSale(Spec):
    quality: Annotated[float, Field(ge=-5, le=5)] = 1.0  # mean satisfaction; people vary about it by 1
    review_chance: Share = 0.04  # after an indifferent experience. Strong feelings raise it
    review_fading: Share = 0.02  # weight that a review loses each week
    return_chance: Share = 0.17  # after an indifferent experience
    claim_chance: Share = 0.25  # that a defect brings a claim, and not a return
    false_claim_chance: Share = 0.004  # for an order with nothing wrong
    claim_weeks: Annotated[int, Field(ge=1, le=52)] = 3  # until the platform decides a claim against the seller
    claim_penalty: Weight = 0.5  # of the amount, added then and when a true claim is denied


class Rivals(Spec):
    cost_share: Annotated[float, Field(gt=0, le=1)] = 0.38  # of a rival's usual price
    appeal_spread: Annotated[float, Field(ge=0, le=3)] = 0.35  # standard deviation of utility among them
    attention: Share = 0.36  # chance that one looks at its price in a week
    following: Share = 0.25  # how far it thinks demand moves with the prices around it
    ad_share: Share = 0.32  # of what a click earns, that the typical one will bid
    overhead: Share = 0.04  # fixed cost, as a share of the sales of its category's average listing
    exit_chance: Share = 0.04  # a week, for one that loses money
    entry_chance: Share = 0.06  # a week, for each free place, at usual prices


class Terms(Spec):
    """What the company starts with and pays."""

    capital_weeks: Annotated[float, Field(ge=0, le=520)] = 5.0  # opening cash, in weeks of opening sales
    credit_weeks: Annotated[float, Field(ge=0, le=520)] = 4.0  # the overdraft's limit, likewise
    stock_weeks: Annotated[float, Field(ge=0, le=104)] = 12.0  # opening stock
    overhead: Share = 0.12  # a week, as a share of opening sales
    commission: Annotated[float, Field(ge=0, le=0.9)] = 0.15  # of sales less refunds
    fulfilment: Share = 0.1  # a unit, as a share of its usual price
    storage: Share = 0.0015  # a unit and week, likewise
    aged_storage: Weight = 4.0  # times that, for stock beyond `aged_weeks` of opening sales
    aged_weeks: Annotated[float, Field(ge=0, le=520)] = 26.0  # of opening sales, beyond which stock is aged
    salvage: Share = 0.25  # of its cost, for stock that is disposed of
    inspection: Share = 0.03  # of a delivery's cost
    inspection_catch: Share = 0.8  # share of defects that it finds
    payout_weeks: Weeks = 2  # until the platform pays for a week's sales
    interest: Share = 0.003  # a week, on the overdraft
    late_fee: Share = 0.01  # a week, on overdue bills
    grace_weeks: Annotated[int, Field(ge=1, le=52)] = 4  # over the limit, or in arrears, before insolvency


class Category(Spec):
    """Listings that compete. Queries are its name with some of its attributes' values and its keywords."""

    name: Name  # what people search for
    price: Money  # the usual one
    size: Annotated[float, Field(gt=0, le=1e9)] = 1.0  # its searches, relative to the other categories
    rivals: Annotated[int, Field(ge=0, le=10_000)] = 0  # places for rival listings
    # each with its values, of one word each
    attributes: dict[Name, Annotated[tuple[Name, ...], Field(min_length=1)]] = {}  # noqa: RUF012
    keywords: tuple[Name, ...] = ()  # other words of its queries
    complement: Name | None = None  # a category whose listings go with this one's
    swing: Annotated[float, Field(ge=0, le=0.95)] = 0.0  # of its season, either way
    peak_week: Weeks = 0  # of the year

    @property
    def vocabulary(self) -> list[str]:
        """The words that people search for. The first stands for the category's name."""
        values = [value for choices in self.attributes.values() for value in choices]
        return [word.casefold() for word in (self.name, *values, *self.keywords)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        words = self.vocabulary
        if len(words) > MAX_WORDS:
            raise InputError(f"A category has at most {MAX_WORDS} values and keywords, not {len(words)}.")
        if odd := [word for word in words[1:] if words_of(word) != [word]]:
            raise InputError(f"A value or keyword is one word, not {quoted(odd[0])}.")
        _check_distinct("word", words)
        return self

    def check_specifications(self, specifications: dict[str, str]) -> None:
        for attribute, value in specifications.items():
            if attribute not in self.attributes:
                raise unknown(f"{self.name} attribute", attribute, self.attributes)
            if value not in self.attributes[attribute]:
                raise unknown(attribute, value, self.attributes[attribute])


class Product(Spec):
    """One of the company's products. The fields from `appeal` on are hidden from it, and `company fit` sets them."""

    name: Name  # what actions and tables call it
    category: Name  # its name
    price: Money  # the usual one
    cost: Money  # a unit, landed, from a supplier whose `cost` is 1
    title: Name | None = None  # by default, its category and specifications
    # its true value of each of the category's attributes
    specifications: dict[Name, Name] = {}  # noqa: RUF012
    components: tuple[Name, ...] = ()  # parts that a shortage can strike
    appeal: Annotated[float, Field(ge=-30, le=30)] = 0.0  # utility
    price_weight: Weight | None = None  # by default, the shoppers'
    deal_weight: Weight | None = None  # likewise
    feature_weight: Weight | None = None  # likewise
    basket: Annotated[float, Field(ge=1, le=1e6)] = 1.0  # units an order
    volatility: Annotated[float, Field(ge=0, le=3)] = 0.0  # standard deviation of its utility from week to week


class Supplier(Spec):
    name: Name  # what orders call it
    cost: Annotated[float, Field(gt=0, le=20)] = 1.0  # times a product's cost
    lead_weeks: Annotated[int, Field(ge=1, le=52)] = 4  # from order to delivery, with no delay
    delay_chance: Annotated[float, Field(ge=0, le=0.9)] = 0.15  # that a delivery which is due slips a week
    minimum_weeks: Annotated[float, Field(ge=0, le=52)] = 2.0  # the least order, in weeks of opening sales
    defect_rate: Share = 0.03  # typical. Each world draws its own
    deposit: Share = 0.3  # paid on ordering
    terms_weeks: Weeks = 4  # from delivery until the rest is due
    imported: bool = True  # so tariffs and freight rates apply


class Shock(Spec):
    """Something that befalls the market for `weeks` weeks from `week`.

    | `kind` | `target` | `size` |
    |---|---|---|
    | `demand` | A category | Change in searches: -0.4 is 40% fewer |
    | `tariff` | A category | Duty on imported goods, as a share of their cost |
    | `freight` | None | Likewise, and imports slip more often |
    | `shortage` | A component | Chance that it holds up, in a week, a delivery of a product that has it |
    | `defects` | A supplier | Added to its defect rate |
    | `rival_bids` | A category | Change in rivals' bids and budgets |

    With no target, it strikes them all.
    """

    kind: ShockKind
    size: Annotated[float, Field(ge=-1, le=10)]
    week: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    weeks: Annotated[int, Field(ge=1, le=1_000_000)] = 8
    target: Name | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kind in ("shortage", "defects") and not 0 <= self.size <= 1:
            raise InputError(f"The size of a {self.kind} shock lies between 0 and 1, not {self.size}.")
        if self.kind in ("tariff", "freight") and self.size < -0.4:
            raise InputError(f"The size of a {self.kind} shock is at least -0.4, not {self.size}.")
        return self


class Hazard(Spec):
    """Shocks of one kind that come at random. Each lasts, and is, between half and one and a half times the typical."""

    kind: ShockKind  # as a shock's
    per_year: Annotated[float, Field(ge=0, le=WEEKS_A_YEAR)]  # how many come, on average
    size: Annotated[float, Field(ge=-0.6, le=0.65)]  # the typical one's
    weeks: Annotated[int, Field(ge=1, le=520)] = 8  # how long that lasts

    @model_validator(mode="after")
    def _check(self) -> Self:
        Shock.parse({"kind": self.kind, "size": 1.5 * self.size}, "At one and a half times its size")
        return self


class MarketSpec(Document):
    format: Literal["simgen.market/1"] = "simgen.market/1"
    name: Name = "market"  # what reports call it
    kind: Literal["marketplace", "grocer"] = "marketplace"  # only chooses the bands that `company fidelity` applies
    warm_up_weeks: Annotated[int, Field(ge=4, le=520)] = 26  # that are run before week 0
    variation: Annotated[float, Field(ge=0, le=3)] = 1.0  # scales how far hidden parameters differ between worlds
    first_week: Weeks | None = None  # of the year, at which a run opens. By default each world draws its own
    season: Annotated[tuple[Weight, ...], Field(min_length=52, max_length=52)] | None = None  # searches, by week
    # of listings that compete
    categories: Annotated[tuple[Category, ...], Field(min_length=1, max_length=MAX_PRODUCTS)]
    products: Annotated[tuple[Product, ...], Field(min_length=1, max_length=MAX_PRODUCTS)]  # the company's own
    # from whom it can order
    suppliers: Annotated[tuple[Supplier, ...], Field(min_length=1, max_length=32)] = (
        Supplier(name="standard"),
        Supplier(name="budget", cost=0.88, lead_weeks=7, delay_chance=0.3, minimum_weeks=6, defect_rate=0.11),
        Supplier(name="local", cost=1.2, lead_weeks=1, minimum_weeks=0.5, defect_rate=0.015, imported=False),
    )
    shoppers: Shoppers = Shoppers()  # how many, and how they choose
    search: Search = Search()  # queries and organic rank
    ads: Ads = Ads()  # the auction of sponsored slots
    after_sale: AfterSale = AfterSale()  # reviews, returns and claims
    rivals: Rivals = Rivals()  # how other sellers behave
    terms: Terms = Terms()  # capital, fees and credit
    hazards: Annotated[tuple[Hazard, ...], Field(max_length=100)] = ()  # shocks that come at random
    shocks: Annotated[tuple[Shock, ...], Field(max_length=1000)] = ()  # those that come in a given week

    @property
    def components(self) -> list[str]:
        return sorted({component for product in self.products for component in product.components})

    def targets(self, kind: str) -> list[str]:
        """What a shock of this kind can be aimed at."""
        if kind == "shortage":
            return self.components
        named = {"defects": self.suppliers, "freight": ()}.get(kind, self.categories)
        return [each.name for each in named]

    def target_of(self, shock: Shock) -> int:
        """Its place among the `targets`, or -1 for all."""
        targets = self.targets(shock.kind)
        if shock.target is not None and shock.target not in targets:
            raise unknown(f"target of a {shock.kind} shock", shock.target, targets)
        return -1 if shock.target is None else targets.index(shock.target)

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_distinct("category", (each.name for each in self.categories))
        _check_distinct("product", (each.name for each in self.products))
        _check_distinct("supplier", (each.name for each in self.suppliers))
        categories = {category.name: category for category in self.categories}
        for name in [each.category for each in self.products] + [each.complement for each in self.categories]:
            if name is not None and name not in categories:
                raise unknown("category", name, categories)
        for product in self.products:
            categories[product.category].check_specifications(product.specifications)
        stocked = {product.category for product in self.products}
        for category in self.categories:
            if category.complement == category.name:
                raise InputError(f"The category {quoted(category.name)} cannot be its own complement.")
            if not category.rivals and category.name not in stocked:
                raise InputError(f"The category {quoted(category.name)} is empty. Give it products or rivals.")
        if (listings := len(self.products) + sum(each.rivals for each in self.categories)) > MAX_LISTINGS:
            raise InputError(f"A market has at most {MAX_LISTINGS:,} products and rivals, not {listings:,}.")
        if len(self.components) > MAX_WORDS:
            raise InputError(f"A market has at most {MAX_WORDS} components, not {len(self.components)}.")
        for shock in self.shocks:
            self.target_of(shock)
        return self


def _check_distinct(kind: str, names: Iterable[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"The {kind} {quoted(repeated[0])} appears twice. Give each its own name.")
