"""Returns: refunded at the price that was paid, and shelved again at their cost unless they are broken."""

import numpy as np

from simgen.minicorp.market import inventory
from simgen.minicorp.market.ledger import post
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.state import RETURNING, State, cents


def receive(state: State, records: Records, cost: np.ndarray) -> None:
    """Take in the returns that arrive, and start this week's on their way. `cost` is that of each product's sales."""
    count = len(state.products)
    back, tally = state.returning[0], state.tally[:count]
    state.returning = np.concatenate([state.returning[1:], np.zeros((1, count), RETURNING)])
    units, broken = tally["returning"].T, tally["broken"].T
    state.returning["units"] += units
    state.returning["broken"] += broken
    state.returning["refund"] += units * state.ours["price"]
    state.returning["cost"] += (cost * ((units - broken) / np.maximum(tally["units"], 1))).astype(np.int64)

    tally["returned"] = back["units"]
    inventory.add(state, records, "returned", back["units"] - back["broken"], back["cost"], np.zeros(count))
    refund = back["refund"].sum()
    post(state, records, "refunds", "receivable", refund)
    post(state, records, "receivable", "commission", cents(state.spec.terms.commission * refund))
    post(state, records, "stock", "cost_of_goods", back["cost"].sum())
    some = back["units"].nonzero()[0]
    back, names = back[some], state.product_names[some]
    records.add("returns", product=names, units=back["units"], broken=back["broken"], refund_cents=back["refund"])


def still_to_come(state: State) -> int:
    """What the returns now on their way will cost."""
    refunds = int(state.returning["refund"].sum())
    return round((1 - state.spec.terms.commission) * refunds) - int(state.returning["cost"].sum())
