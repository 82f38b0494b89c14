"""The company's books: double entry, in integer cents. A debit balance is positive, so they always sum to 0."""

import operator
from typing import SupportsIndex

from simgen.minicorp.market.records import Records
from simgen.minicorp.market.state import State

ASSETS = ("cash", "receivable", "stock", "deposits")
LIABILITIES = ("payable",)
RESULTS = (
    "sales",
    "refunds",
    "cost_of_goods",
    "commission",
    "fulfilment",
    "advertising",
    "storage",
    "inspection",
    "write_offs",
    "claims",
    "overhead",
    "interest",
)
ACCOUNTS = (*ASSETS, *LIABILITIES, "capital", *RESULTS)

_INDEX = {name: n for n, name in enumerate(ACCOUNTS)}


def post(state: State, records: Records, debit: str, credit: str, amount: SupportsIndex) -> None:
    """The only way that a balance changes. A negative amount is posted the other way round."""
    cents = operator.index(amount)
    if cents < 0:
        debit, credit, cents = credit, debit, -cents
    if cents:
        state.balances[_INDEX[debit]] += cents
        state.balances[_INDEX[credit]] -= cents
        records.add("journal", debit=debit, credit=credit, amount_cents=cents)


def balance(state: State, account: str) -> int:
    return int(state.balances[_INDEX[account]])


def profit(state: State) -> int:
    """Since the books opened."""
    return -int(state.balances[-len(RESULTS) :].sum())
