"""The company's stock, carried at its average cost, and the fees for storing it."""

import numpy as np

from simgen.minicorp.market.ledger import post
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.state import State, cents


def add(state: State, records: Records, reason: str, units: np.ndarray, value: np.ndarray, defects: np.ndarray) -> None:
    """Shelve `units` of each product, of which `defects` are faulty. The caller posts their `value`."""
    ours = state.ours
    faulty = ours["defect_share"] * ours["stock"] + defects
    ours["stock"] += units
    ours["defect_share"] = np.where(units > 0, faulty / np.maximum(ours["stock"], 1), ours["defect_share"])
    state.products["stock_value"] += value
    _record(state, records, reason, units)


def release(state: State, records: Records, reason: str, units: np.ndarray) -> np.ndarray:
    """Account for `units` of each product that have just left the shelf. Returns their cost, for the caller to post."""
    value = cents(state.products["stock_value"] * (units / np.maximum(state.ours["stock"] + units, 1)))
    state.products["stock_value"] -= value
    _record(state, records, reason, -units)
    return value


def dispose(state: State, records: Records, product: int, count: int) -> None:
    units = np.zeros(len(state.products), np.int64)
    units[product] = count
    state.ours["stock"] -= units
    value = release(state, records, "disposed", units).sum()
    salvage = int(state.spec.terms.salvage * value)
    post(state, records, "cash", "stock", salvage)
    post(state, records, "write_offs", "stock", value - salvage)


def aged_units(state: State, held: np.ndarray) -> np.ndarray:
    """How many of `held` are more than the product can be expected to sell in good time."""
    return np.maximum(held - state.spec.terms.aged_weeks * state.products["opening_rate"], 0)


def charge_storage(state: State, records: Records) -> None:
    terms, ours = state.spec.terms, state.ours
    charged = ours["stock"] + (terms.aged_storage - 1) * aged_units(state, ours["stock"])
    post(state, records, "storage", "receivable", cents(terms.storage * (charged * ours["usual_price"]).sum()))


def _record(state: State, records: Records, reason: str, units: np.ndarray) -> None:
    moved = units.nonzero()[0]
    records.add("stock_moves", product=state.product_names[moved], reason=reason, units=units[moved])
