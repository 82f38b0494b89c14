"""What the company knows of itself and its market between two weeks. No hidden parameter is in it."""

from dataclasses import dataclass

import numpy as np

from simgen.minicorp.market import finance, suppliers
from simgen.minicorp.market.ledger import balance, profit
from simgen.minicorp.market.reviews import rating
from simgen.minicorp.market.sales import category_ranks
from simgen.minicorp.market.seasons import week_of_year
from simgen.minicorp.market.state import State


@dataclass(frozen=True, eq=False)
class View:
    """Money is in cents. An array is by product, and is the caller's to keep."""

    week: int  # the one that a decision now will first affect
    week_of_year: int
    products: tuple[str, ...]
    suppliers: tuple[str, ...]
    lead_weeks: tuple[int, ...]  # as promised, by supplier
    opening_sales: int  # a week
    cash: int
    receivable: int
    payable: int
    overdue: int
    spendable: int  # cash and unused overdraft
    headroom: int  # the most that suppliers will let it order
    profit: int
    insolvent: bool
    open_claims: tuple[int, ...]
    usual_price: np.ndarray
    usual_cost: np.ndarray
    usual_bid: np.ndarray
    list_price: np.ndarray
    price: np.ndarray  # last week, after any promotion
    rival_prices: np.ndarray  # the mean in its category, or its own usual price if it has no rivals
    quotes: np.ndarray  # by product and supplier
    minimum_orders: np.ndarray  # likewise
    stock: np.ndarray
    on_order: np.ndarray
    opening_rate: np.ndarray  # units a week
    sales_rate: np.ndarray  # units a week lately, while in stock
    units: np.ndarray  # last week, as are the next three
    returned: np.ndarray
    ad_spend: np.ndarray
    ad_units: np.ndarray
    bid: np.ndarray
    budget: np.ndarray
    rating: np.ndarray
    reviews: np.ndarray
    category_rank: np.ndarray


def view_of(state: State) -> View:
    ours, theirs, count = state.ours.copy(), state.theirs, len(state.products)
    tally = state.tally[:count].copy()
    rivals, prices = (
        np.bincount(theirs["category"], theirs["listed"] * weights, len(state.categories))[ours["category"]]
        for weights in (1, theirs["price"])
    )
    return View(
        week=state.week,
        week_of_year=week_of_year(state),
        products=tuple(state.product_index),
        suppliers=tuple(supplier.name for supplier in state.spec.suppliers),
        lead_weeks=tuple(supplier.lead_weeks for supplier in state.spec.suppliers),
        opening_sales=int(state.firm["opening_sales"][0]),
        cash=balance(state, "cash"),
        receivable=balance(state, "receivable"),
        payable=-balance(state, "payable"),
        overdue=finance.overdue(state),
        spendable=finance.spendable(state),
        headroom=finance.headroom(state),
        profit=profit(state),
        insolvent=bool(state.firm["insolvent"][0]),
        open_claims=tuple(state.claims["id"].tolist()),
        usual_cost=ours["cost"].copy(),
        usual_bid=np.maximum(state.spec.ads.usual_bid * ours["usual_price"], 1.0),
        rival_prices=np.where(rivals > 0, prices / np.maximum(rivals, 1), ours["usual_price"]),
        quotes=suppliers.quotes(state),
        minimum_orders=suppliers.minimum_orders(state),
        on_order=suppliers.on_order(state),
        opening_rate=state.products["opening_rate"].copy(),
        rating=rating(ours),
        category_rank=category_ranks(state)[:count],
        # Copied field by field, since a view of one would carry the hidden ones along as its base.
        **{name: ours[name].copy() for name in _OF_LISTINGS},
        **{name: tally[name].copy() for name in _OF_TALLY},
    )


_OF_LISTINGS = ("usual_price", "list_price", "price", "stock", "sales_rate", "bid", "budget", "reviews")
_OF_TALLY = ("units", "returned", "ad_spend", "ad_units")
