"""Draw a world from its spec and seed: its hidden parameters, its queries, its people and its first rivals."""

import numpy as np

from simgen.core.seeding import derive, rng
from simgen.minicorp.market import rivals, shocks
from simgen.minicorp.market import state as layout
from simgen.minicorp.market.ledger import ACCOUNTS
from simgen.minicorp.market.queries import NAME_BIT, draw_queries
from simgen.minicorp.market.relevance import describe, word_bits
from simgen.minicorp.market.shoppers import draw_shoppers
from simgen.minicorp.market.spec import WEEKS_A_YEAR, MarketSpec
from simgen.minicorp.market.state import State

# Standard deviations between worlds, at a `variation` of 1. All but the last two are of logs.
_SIZE_SPREAD = 0.15  # of a category's searches
_SWING_SPREAD = 0.25  # of its season
_PRICE_WEIGHT_SPREAD = 0.12  # of how much price matters in it, and again for each product
_DEFECT_SPREAD = 0.4  # of a supplier's defect rate
_PEAK_SPREAD = 2.0  # weeks
_APPEAL_SPREAD = 0.25  # utility of a product


def draw_world(spec: MarketSpec, seed: int) -> State:
    """The state before the warm-up."""
    index = {category.name: n for n, category in enumerate(spec.categories)}
    places = np.repeat(np.arange(len(index)), [category.rivals for category in spec.categories])
    listings = np.zeros(len(spec.products) + len(places), layout.LISTING)
    listings["category"] = [*(index[product.category] for product in spec.products), *places]
    queries = draw_queries(spec, seed)
    categories, members = _draw_categories(spec, seed, queries, listings["category"])
    defects = np.exp(_DEFECT_SPREAD * _noise(spec, seed, "defects", len(spec.suppliers)))
    state = State(
        spec=spec,
        seed=seed,
        future=derive(seed, "future"),
        week=-spec.warm_up_weeks,
        categories=categories,
        members=members,
        queries=queries,
        shoppers=draw_shoppers(spec, seed, categories, listings["category"]),
        listings=listings,
        tally=np.zeros(len(listings), layout.TALLY),
        positions=np.zeros(spec.search.page, layout.POSITION),
        products=np.zeros(len(spec.products), layout.PRODUCT),
        rivals=np.zeros(len(places), layout.RIVAL),
        supplier_defects=np.minimum(defects * [supplier.defect_rate for supplier in spec.suppliers], 1),
        returning=np.zeros((layout.RETURN_WEEKS, len(spec.products)), layout.RETURNING),
        orders=np.zeros(0, layout.ORDER),
        payouts=np.zeros(0, layout.DUE),
        bills=np.zeros(0, layout.DUE),
        claims=np.zeros(0, layout.CLAIM),
        shocks=np.zeros(0, layout.SHOCK),
        balances=np.zeros(len(ACCOUNTS), np.int64),
        firm=np.zeros(1, layout.FIRM),
    )
    drawn = rng(seed, "first week").integers(WEEKS_A_YEAR)
    state.firm["first_week"] = drawn if spec.first_week is None else spec.first_week
    for place in range(len(places)):
        rivals.enter(state, place, rng(seed, "rival", place))
    for field in ("price_weight", "deal_weight", "feature_weight"):
        listings[field] = getattr(spec.shoppers, field)
    _list_products(state)
    by_category = np.exp(_PRICE_WEIGHT_SPREAD * _noise(spec, seed, "category price weights", len(categories)))
    listings["price_weight"] *= by_category[listings["category"]]
    for shock in spec.shocks:
        shocks.add(state, shock)
    return state


def _noise(spec: MarketSpec, seed: int, purpose: str, count: int) -> np.ndarray:
    return spec.variation * rng(seed, purpose).normal(size=count)


def _draw_categories(
    spec: MarketSpec, seed: int, queries: np.ndarray, category_of: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    given, count = spec.categories, len(spec.categories)
    categories = np.zeros(count, layout.CATEGORY)
    sizes = np.cumsum([each.size for each in given] * np.exp(_SIZE_SPREAD * _noise(spec, seed, "sizes", count)))
    swings = [each.swing for each in given] * np.exp(_SWING_SPREAD * _noise(spec, seed, "swings", count))
    categories["up_to"], categories["swing"] = sizes / sizes[-1], np.minimum(swings, 1)
    categories["peak_week"] = [each.peak_week for each in given] + _PEAK_SPREAD * _noise(spec, seed, "peaks", count)
    categories["reserve"] = [max(round(100 * each.price * spec.ads.reserve), 1) for each in given]
    own = np.split(np.argsort(category_of, kind="stable"), np.cumsum(np.bincount(category_of))[:-1])
    by_name = {category.name: listings for category, listings in zip(given, own, strict=True)}
    members = [np.concatenate([by_name[name] for name in (each.name, each.complement) if name]) for each in given]
    for part, lengths in (("query", np.bincount(queries["category"])), ("member", list(map(len, members)))):
        categories[f"end_{part}"] = np.cumsum(lengths)
        categories[f"first_{part}"] = categories[f"end_{part}"] - lengths
    return categories, np.concatenate(members)


def _list_products(state: State) -> None:
    spec, ours, components = state.spec, state.ours, state.spec.components
    for listing, row, product in zip(ours, state.products, spec.products, strict=True):
        category = spec.categories[listing["category"]]
        for field in ("usual_price", "list_price", "price", "remembered_price"):
            listing[field] = round(100 * product.price)
        for field in ("appeal", "price_weight", "deal_weight", "feature_weight", "basket", "volatility"):
            if (value := getattr(product, field)) is not None:
                listing[field] = value
        listing["cost"] = round(100 * product.cost)
        listing["true_words"] = word_bits(category, product.specifications.values()) | NAME_BIT
        describe(listing, category, spec.search, product.title or category.name, product.specifications)
        row["components"] = sum(1 << components.index(name) for name in set(product.components))
    ours["listed"], ours["defect_share"] = 1, state.supplier_defects[0]
    ours["appeal"] += _APPEAL_SPREAD * _noise(spec, state.seed, "appeal", len(ours))
    ours["quality"] = spec.after_sale.quality + rivals.QUALITY_SPREAD * _noise(spec, state.seed, "quality", len(ours))
    ours["price_weight"] *= np.exp(_PRICE_WEIGHT_SPREAD * _noise(spec, state.seed, "price weights", len(ours)))
