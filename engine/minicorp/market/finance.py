"""Payment terms, the overdraft, and insolvency."""

import math

from simgen.minicorp.market.ledger import balance, post
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.state import State, appended, cents


def spendable(state: State) -> int:
    """Cash and unused overdraft."""
    return balance(state, "cash") + int(state.firm["credit_limit"][0])


def overdue(state: State) -> int:
    return int(state.bills["amount"][state.bills["week"] < state.week].sum())


def headroom(state: State) -> int:
    """What suppliers will let the company order: all that it could pay with, less what it has promised already."""
    promised = -balance(state, "payable") + int((state.orders["cost"] - state.orders["deposit"]).sum())
    return spendable(state) + balance(state, "receivable") - promised


def settle(state: State, records: Records) -> None:
    """End the week: take the platform's payout, pay what is due, and judge whether the company can go on."""
    terms, firm = state.spec.terms, state.firm[0]
    takings = balance(state, "receivable") - int(state.payouts["amount"].sum())
    state.payouts = appended(state.payouts, week=state.week + terms.payout_weeks, amount=takings)
    due = state.payouts["week"] <= state.week
    post(state, records, "cash", "receivable", state.payouts["amount"][due].sum())
    state.payouts = state.payouts[~due]

    post(state, records, "overhead", "cash", cents(terms.overhead * firm["opening_sales"]))
    post(state, records, "interest", "cash", math.ceil(terms.interest * max(-balance(state, "cash"), 0)))
    _pay_bills(state, records)

    in_default = spendable(state) < 0 or bool((state.bills["week"] <= state.week).any())
    firm["weeks_in_default"] = firm["weeks_in_default"] + 1 if in_default else 0
    firm["insolvent"] = firm["weeks_in_default"] > terms.grace_weeks


def _pay_bills(state: State, records: Records) -> None:
    funds = 0 if state.firm["holds_payments"][0] else max(spendable(state), 0)
    paid = fees = 0
    for bill in (state.bills[n] for n in (state.bills["week"] <= state.week).nonzero()[0]):
        part = min(int(bill["amount"]), funds - paid)
        fee = math.ceil(state.spec.terms.late_fee * (bill["amount"] - part))
        bill["amount"] += fee - part
        paid, fees = paid + part, fees + fee
    post(state, records, "payable", "cash", paid)
    post(state, records, "interest", "payable", fees)
    state.bills = state.bills[state.bills["amount"] > 0]
