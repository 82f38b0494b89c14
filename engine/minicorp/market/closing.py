"""What it costs to stop. A run is judged after these, so that nothing is gained by pushing a cost past its end."""

import numpy as np

from simgen.minicorp.market import claims, inventory, returns, suppliers
from simgen.minicorp.market.state import State


def closing_costs(state: State) -> dict[str, int]:
    """In cents. Stock and open orders count at cost, less their defects and what is too much to sell in good time.

    An insolvent company's all go for salvage.
    """
    orders, count = state.orders, len(state.products)
    held = state.ours["stock"] + suppliers.on_order(state)
    value = state.products["stock_value"] + np.bincount(orders["product"], orders["cost"], count)
    unsold = held if state.firm["insolvent"][0] else inventory.aged_units(state, held)
    faulty = state.products["stock_value"] @ state.ours["defect_share"]
    faulty += orders["cost"] @ state.supplier_defects[orders["supplier"]]
    return {
        "returns": returns.still_to_come(state),
        "claims": claims.still_to_come(state),
        "excess_stock": round((1 - state.spec.terms.salvage) * (value * unsold / np.maximum(held, 1)).sum()),
        "defects": round(faulty),
    }
