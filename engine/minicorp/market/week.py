"""The order of a week's events, and the warm-up before the books open."""

import numpy as np

from simgen.core.errors import InputError
from simgen.minicorp.market import claims, finance, inventory, returns, reviews, rivals, sales, shocks, suppliers
from simgen.minicorp.market.ledger import ACCOUNTS, post
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.shopping import run_shop
from simgen.minicorp.market.state import State, cents

MAX_WEEKLY_CENTS = 10**12  # A century of such weeks stays far within 64 bits.

_PLENTY = 10**15  # units: the stock of a seller who is only finding out its size
_LEAST_RATE = 0.05  # units a week that a product is taken to sell, even if the warm-up saw none
_ACCOUNT_NAMES = np.array(ACCOUNTS, object)


def run_week(state: State, records: Records) -> None:
    """Run the week, after its actions have been applied."""
    if state.week == 0:
        _record_opening(state, records)
    shocks.announce(state, records)
    suppliers.deliver(state, records)
    claims.apply_policy(state, records)
    run_shop(state)
    sales.update_rates(state)
    reviews.publish(state, records)
    returns.receive(state, records, sales.book(state, records))
    claims.open_new(state, records)
    inventory.charge_storage(state, records)
    finance.settle(state, records)
    records.add("accounts", account=_ACCOUNT_NAMES, balance_cents=state.balances.copy())
    rivals.adapt(state, settled=True)
    shocks.strike(state)
    state.week += 1


def warm_up(state: State) -> None:
    """Let ranks, reviews, habits and rivals settle, with the company at its usual prices. Then open its books."""
    ads, ours, weeks = state.spec.ads, state.ours, state.spec.warm_up_weeks
    state.listings["stock"] = _PLENTY
    ours["bid"] = cents(ads.usual_bid * ours["usual_price"])
    sold = np.zeros(len(ours))
    for done in range(1, weeks + 1):
        run_shop(state)
        sales.update_rates(state, 1 / done)
        reviews.publish(state, Records(state.week))
        rivals.adapt(state, settled=done > weeks // 2)
        if done == weeks // 2:
            rivals.settle_in(state)
        elif done > weeks // 2:
            sold += state.tally["units"][: len(ours)]
        ours["budget"] = cents(ads.usual_budget * ours["sales_rate"] * ours["usual_price"]) + ours["bid"]
        state.week += 1
    state.products["opening_rate"] = np.maximum(sold / (weeks - weeks // 2), _LEAST_RATE)
    ours["stock"], state.shoppers["orders"] = 0, 0
    _open_books(state, Records(state.week))


def _opening(state: State) -> tuple[np.ndarray, int]:
    """The stock of each product, and the cash, that the owners put in."""
    terms = state.spec.terms
    units = np.ceil(terms.stock_weeks * state.products["opening_rate"]).astype(np.int64)
    return units, round(terms.capital_weeks * state.firm["opening_sales"][0])


def _open_books(state: State, records: Records) -> None:
    ours = state.ours
    if (state.products["opening_rate"] * np.maximum(ours["usual_price"], ours["cost"])).sum() > MAX_WEEKLY_CENTS:
        raise InputError(
            f"The books take sales of at most {MAX_WEEKLY_CENTS // 100:,} a week. Use a larger currency unit."
        )
    state.firm["opening_sales"] = max(round((state.products["opening_rate"] * ours["usual_price"]).sum()), 1)
    state.firm["credit_limit"] = round(state.spec.terms.credit_weeks * state.firm["opening_sales"][0])
    units, cash = _opening(state)
    inventory.add(state, records, "opening", units, units * ours["cost"], units * ours["defect_share"])
    post(state, records, "stock", "capital", (units * ours["cost"]).sum())
    post(state, records, "cash", "capital", cash)


def _record_opening(state: State, records: Records) -> None:
    """Put the opening entries in the first week's records, so that the tables add up to the balances."""
    (units, cash), before = _opening(state), {"occurred_at": -1, "known_at": 0}
    amounts = np.array([(units * state.ours["cost"]).sum(), cash])
    records.add("journal", debit=["stock", "cash"], credit="capital", amount_cents=amounts, **before)
    records.add("stock_moves", product=state.product_names, reason="opening", units=units, **before)
