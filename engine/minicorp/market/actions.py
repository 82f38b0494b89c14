"""All that the company can do. An action is plain data, such as ``{"kind": "set_price", "product": ..., ...}``.

To add one, write its class, with `check` if the market can refuse it, and list it in `ACTIONS`.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, StrictBool

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.specs import Share, Spec
from simgen.minicorp.market import claims, finance, inventory, suppliers
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.relevance import describe, word_bits
from simgen.minicorp.market.spec import MAX_WORDS, WEEKS_A_YEAR, Category, Name
from simgen.minicorp.market.state import State

PRICE_RANGE = 100  # The platform takes prices within this many times the usual one, either way.
DEEPEST_DISCOUNT = 0.9

Cents = Annotated[int, Field(ge=0, le=10**13)]
Units = Annotated[int, Field(ge=1, le=10**15)]


class Action(Spec):
    kind: str

    def check(self, state: State) -> None:
        """Raise an `InputError` that says why the market refuses this, if it does."""

    def apply(self, state: State, records: Records) -> None:
        raise NotImplementedError


class ProductAction(Action):
    product: Name  # its name

    def check(self, state: State) -> None:
        if self.product not in state.product_index:
            raise unknown("product", self.product, state.product_index)

    def _listing(self, state: State) -> np.void:
        return state.listings[state.product_index[self.product]]

    def _category(self, state: State) -> Category:
        return state.spec.categories[self._listing(state)["category"]]


class SetPrice(ProductAction):
    """Set the list price."""

    kind: Literal["set_price"] = "set_price"
    price_cents: Cents  # within 100 times the usual price, either way

    def check(self, state: State) -> None:
        super().check(state)
        usual = int(self._listing(state)["usual_price"])
        low, high = max(usual // PRICE_RANGE, 1), usual * PRICE_RANGE
        if not low <= self.price_cents <= high:
            raise InputError(f"The price of {self.product} lies from {low} to {high} cents, not {self.price_cents}.")

    def apply(self, state: State, records: Records) -> None:
        self._listing(state)["list_price"] = self.price_cents


class Promote(ProductAction):
    """Take a share off the list price for some weeks, and show it as a deal. A discount of 0 ends a promotion."""

    kind: Literal["promote"] = "promote"
    discount: Annotated[float, Field(ge=0, le=DEEPEST_DISCOUNT)]  # the share that comes off
    weeks: Annotated[int, Field(ge=1, le=WEEKS_A_YEAR)] = 1  # how long it lasts

    def apply(self, state: State, records: Records) -> None:
        listing = self._listing(state)
        listing["discount"], listing["promotion_weeks"] = self.discount, self.weeks if self.discount else 0


class Feature(ProductAction):
    """Pay for a place in the shop's flyer or front page, for a share of its shoppers, until it is set to 0."""

    kind: Literal["feature"] = "feature"
    share: Share  # of the shoppers

    def apply(self, state: State, records: Records) -> None:
        self._listing(state)["feature"] = self.share


class SetCampaign(ProductAction):
    """Bid for sponsored slots, within a weekly budget: on queries with any of the keywords, or automatically."""

    kind: Literal["set_campaign"] = "set_campaign"
    bid_cents: Cents  # for a click
    budget_cents: Cents  # a week
    keywords: Annotated[tuple[Name, ...], Field(max_length=MAX_WORDS)] = ()  # with none, targeting is automatic

    def check(self, state: State) -> None:
        super().check(state)
        for keyword in self.keywords:
            if not word_bits(self._category(state), [keyword]):
                raise unknown("keyword", keyword, self._category(state).vocabulary)

    def apply(self, state: State, records: Records) -> None:
        listing = self._listing(state)
        listing["bid"], listing["budget"] = self.bid_cents, self.budget_cents
        listing["keywords"] = word_bits(self._category(state), self.keywords) if self.keywords else 0


class EditListing(ProductAction):
    """Rewrite the title and, if they are given, the stated specifications. The product itself stays as it is."""

    kind: Literal["edit_listing"] = "edit_listing"
    title: Name  # its words decide which queries find it
    specifications: dict[Name, Name] | None = None  # a value for each attribute

    def check(self, state: State) -> None:
        super().check(state)
        self._category(state).check_specifications(self.specifications or {})

    def apply(self, state: State, records: Records) -> None:
        true = state.spec.products[state.product_index[self.product]].specifications
        stated = true if self.specifications is None else self.specifications
        describe(self._listing(state), self._category(state), state.spec.search, self.title, stated)


class SetListed(ProductAction):
    """Pause a listing, with its advertisements, or put it back."""

    kind: Literal["set_listed"] = "set_listed"
    listed: StrictBool  # False pauses it

    def apply(self, state: State, records: Records) -> None:
        self._listing(state)["listed"] = self.listed


class PlaceOrder(ProductAction):
    """Order from a supplier at this week's quote, and pay its deposit."""

    kind: Literal["place_order"] = "place_order"
    supplier: Name  # its name
    units: Units  # at least the supplier's minimum

    def check(self, state: State) -> None:
        super().check(state)
        if self.supplier not in (names := [supplier.name for supplier in state.spec.suppliers]):
            raise unknown("supplier", self.supplier, names)
        product, supplier, cost = self._terms(state)
        if self.units < (least := suppliers.minimum_orders(state, product)[0, supplier]):
            raise InputError(f"{self.supplier} takes orders of at least {least} {self.product}, not {self.units}.")
        # No balance is named, since whoever orders may not be one who sees them.
        if finance.overdue(state):
            raise InputError("No supplier takes an order while bills are overdue.")
        if cost > max(finance.headroom(state), 0):
            raise InputError(f"The order costs {cost} cents, which is more than the company's credit covers.")
        if (deposit := round(state.spec.suppliers[supplier].deposit * cost)) > finance.spendable(state):
            raise InputError(f"The deposit is {deposit} cents, which is more than the cash and overdraft.")

    def apply(self, state: State, records: Records) -> None:
        product, supplier, cost = self._terms(state)
        suppliers.place(state, records, product, supplier, self.units, cost)

    def _terms(self, state: State) -> tuple[int, int, int]:
        product = state.product_index[self.product]
        supplier = [each.name for each in state.spec.suppliers].index(self.supplier)
        return product, supplier, self.units * int(suppliers.quotes(state, product)[0, supplier])


class SetInspection(ProductAction):
    """Pay to inspect each delivery, and scrap the defects that are found."""

    kind: Literal["set_inspection"] = "set_inspection"
    inspect: StrictBool  # False stops it

    def apply(self, state: State, records: Records) -> None:
        state.products["inspected"][state.product_index[self.product]] = self.inspect


class DisposeStock(ProductAction):
    """Sell stock off for salvage."""

    kind: Literal["dispose_stock"] = "dispose_stock"
    units: Units  # how many

    def check(self, state: State) -> None:
        super().check(state)
        if self.units > (stock := self._listing(state)["stock"]):
            raise InputError(f"There are only {stock} {self.product} in stock, not {self.units}.")

    def apply(self, state: State, records: Records) -> None:
        inventory.dispose(state, records, state.product_index[self.product], self.units)


class ResolveClaim(Action):
    """Refund an open claim, or deny it."""

    kind: Literal["resolve_claim"] = "resolve_claim"
    claim: Annotated[int, Field(ge=0, le=10**15)]  # its id
    refund: StrictBool  # False denies it

    def check(self, state: State) -> None:
        if self.claim not in state.claims["id"]:
            raise InputError(f"Claim {self.claim} is not open.")

    def apply(self, state: State, records: Records) -> None:
        claims.close(state, records, state.claims["id"] == self.claim, "refunded" if self.refund else "denied")


class SetClaimPolicy(Action):
    """Refund claims whose evidence is at least one level and deny those below another. The rest wait for a decision.

    Evidence runs from 0 to 1. At first, every claim is refunded.
    """

    kind: Literal["set_claim_policy"] = "set_claim_policy"
    refund_above: Annotated[float, Field(ge=0, le=2)]  # above 1, none is refunded unseen
    deny_below: Annotated[float, Field(ge=0, le=2)] = 0.0  # with 0, none is denied unseen

    def check(self, state: State) -> None:
        if self.deny_below > self.refund_above:
            raise InputError("deny_below cannot be above refund_above.")

    def apply(self, state: State, records: Records) -> None:
        state.firm["refund_above"], state.firm["deny_below"] = self.refund_above, self.deny_below


class HoldPayments(Action):
    """Stop paying suppliers' bills, or start again. Arrears cost fees, stop new orders and end in insolvency."""

    kind: Literal["hold_payments"] = "hold_payments"
    hold: StrictBool  # False pays them again

    def apply(self, state: State, records: Records) -> None:
        state.firm["holds_payments"] = self.hold


ACTIONS: dict[str, type[Action]] = {
    action.model_fields["kind"].default: action
    for action in (
        SetPrice,
        Promote,
        Feature,
        SetCampaign,
        EditListing,
        SetListed,
        PlaceOrder,
        SetInspection,
        DisposeStock,
        ResolveClaim,
        SetClaimPolicy,
        HoldPayments,
    )
}
"""By kind. Each class's `model_json_schema()` describes it as a tool."""


def parse_action(data: Action | Mapping[str, Any]) -> Action:
    if isinstance(data, Action):
        return data
    if not isinstance(data, Mapping) or not isinstance(kind := data.get("kind"), str):
        raise InputError(f"An action has a kind, one of {', '.join(ACTIONS)}, but this is {quoted(data)}.")
    if kind not in ACTIONS:
        raise unknown("action", kind, ACTIONS)
    return ACTIONS[kind].parse(data, kind)
