"""Suppliers: quotes, minimum orders, lead times that slip, defects, and components that several products share."""

import numpy as np

from simgen.minicorp.market import inventory, shocks
from simgen.minicorp.market.ledger import post
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.state import State, appended, cents

_LOT_SPREAD = 0.3  # standard deviation of the log of the defect rate, between deliveries


def quotes(state: State, product: int | None = None) -> np.ndarray:
    """The cost of a unit, by product (all, or one) and supplier. It is fixed when the order is placed."""
    ours = state.ours[_rows(product)]
    duty = shocks.import_factor(state)[ours["category"]]
    factors = np.stack([each.cost * duty**each.imported for each in state.spec.suppliers], axis=1)
    return np.maximum(cents(ours["cost"][:, None] * factors), 1)


def minimum_orders(state: State, product: int | None = None) -> np.ndarray:
    """In units, likewise."""
    weeks = [supplier.minimum_weeks for supplier in state.spec.suppliers]
    return np.maximum(np.ceil(np.outer(state.products["opening_rate"][_rows(product)], weeks)), 1).astype(np.int64)


def _rows(product: int | None) -> slice:
    return slice(None) if product is None else slice(product, product + 1)


def on_order(state: State) -> np.ndarray:
    return np.bincount(state.orders["product"], state.orders["units"], len(state.products)).astype(np.int64)


def place(state: State, records: Records, product: int, supplier: int, units: int, cost: int) -> None:
    source, number = state.spec.suppliers[supplier], int(state.firm["orders_placed"][0])
    deposit, due = round(source.deposit * cost), state.week + source.lead_weeks
    state.firm["orders_placed"] += 1
    fields = {"product": product, "supplier": supplier, "units": units, "cost": cost, "deposit": deposit}
    state.orders = appended(state.orders, id=number, placed=state.week, due=due, **fields)
    post(state, records, "deposits", "cash", deposit)
    name = state.product_names[product]
    records.add("orders", order=number, product=name, supplier=source.name, units=units, cost_cents=cost, due_at=due)


def deliver(state: State, records: Records) -> None:
    """Shelve what arrives at the start of the week."""
    if not (state.orders["due"] <= state.week).any():
        return
    suppliers, terms, count = state.spec.suppliers, state.spec.terms, len(state.products)
    # Keyed by product and supplier, not by order, so that one more order in a branch changes no other's luck.
    random = state.draws("deliveries")
    luck, lots = random.random((count, len(suppliers))), random.normal(size=(count, len(suppliers)))
    where = state.orders["product"], state.orders["supplier"]
    arrives = (state.orders["due"] <= state.week) & (luck < _chance_on_time(state))[where]
    orders, state.orders = state.orders[arrives], state.orders[~arrives]
    product, supplier = orders["product"], orders["supplier"]

    rate = state.supplier_defects * np.exp(_LOT_SPREAD * lots - _LOT_SPREAD**2 / 2) + shocks.level(state, "defects")
    defects = np.minimum(rate, 1)[product, supplier] * orders["units"]
    inspected = state.products["inspected"][product]
    rejected = (inspected * terms.inspection_catch * defects).astype(np.int64)

    def by_product(values: np.ndarray) -> np.ndarray:
        return np.bincount(product, values, count)

    # Rejects are scrapped at the company's cost, which is the price of keeping them from customers.
    lost = cents(orders["cost"] * (rejected / orders["units"]))
    units, value = cents(by_product(orders["units"] - rejected)), cents(by_product(orders["cost"] - lost))
    inventory.add(state, records, "delivered", units, value, by_product(defects - rejected))
    owed = orders["cost"] - orders["deposit"]
    post(state, records, "stock", "deposits", orders["deposit"].sum())
    post(state, records, "stock", "payable", owed.sum())
    post(state, records, "write_offs", "stock", lost.sum())
    post(state, records, "inspection", "cash", cents(terms.inspection * (inspected * orders["cost"]).sum()))
    weeks = np.array([each.terms_weeks for each in suppliers])[supplier]
    for wait in np.unique(weeks[owed > 0]):
        state.bills = appended(state.bills, week=state.week + wait, amount=owed[weeks == wait].sum())
    records.add(
        "deliveries",
        order=orders["id"],
        product=state.product_names[product],
        supplier=np.array([each.name for each in suppliers])[supplier],
        units=orders["units"],
        rejected=rejected,
        weeks_late=state.week - orders["due"],
    )


def _chance_on_time(state: State) -> np.ndarray:
    """By product and supplier."""
    congestion = 1 + max(shocks.level(state, "freight")[0], 0)
    shipped = [(1 - each.delay_chance) / congestion**each.imported for each in state.spec.suppliers]
    shortage = np.minimum(shocks.level(state, "shortage"), 1)
    uses = state.products["components"][:, None] >> np.arange(len(shortage)) & 1
    return np.outer((1 - uses * shortage).prod(axis=1), shipped)
