"""What a situation is: how it comes about, which decisions answer it, and some scripted answers to compare with."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

import numpy as np

from simgen.core.errors import InputError
from simgen.minicorp.managers import reorder
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.view import View

START = 12  # the first week in which the firm can know of it

Actions = list[dict[str, Any]]
Response = Callable[[View], Actions]


class Situation:
    """Its docstring tells users what happens. Agents are never told which one they are in.

    Attributes:
        WEEKS: From `START` to the reckoning.
        KINDS: The actions that answer it, where they concern `products` or no product.
        products: Those that it strikes, the best seller first. They follow from the opening sales alone.
    """

    WEEKS: ClassVar[int]
    KINDS: ClassVar[tuple[str, ...]]

    def __init__(self, market: Market) -> None:
        view, self.spec = market.view(), market.spec
        self.index = {name: n for n, name in enumerate(view.products)}
        self.products = [view.products[n] for n in np.argsort(-view.opening_rate * view.usual_price, kind="stable")]
        self.narrow()

    def narrow(self) -> None:
        """Choose among `products`. Raises `InputError` if the market lacks what it takes."""

    def prepare(self, market: Market) -> Actions:
        """What is done to the company in the week before `START`, after its own decisions."""
        return []

    def strike(self, market: Market, records: Records) -> None:
        """Change the market as that week begins."""

    def mail(self, market: Market) -> Iterable[tuple[str, str, str]]:
        """From outside: the kind of action whose holders get it, the subject and the body."""
        return ()

    def responses(self) -> dict[str, Response]:
        """The right one, and then the wrong ones. Each gives a week's actions in place of all that it `covers`."""
        raise NotImplementedError

    def covers(self, action: Mapping[str, Any]) -> bool:
        return action["kind"] in self.KINDS and action.get("product", self.products[0]) in self.products

    def each(self, kind: str, **fields: Any) -> Actions:
        """An action for each of `products`. An array gives each its own value, rounded."""

        def of(name: str, value: Any) -> Any:
            return round(float(value[self.index[name]])) if isinstance(value, np.ndarray) else value

        return [{"kind": kind, "product": name} | {k: of(name, v) for k, v in fields.items()} for name in self.products]

    def campaigns(self, view: View, bid: float, budget: float | np.ndarray) -> Actions:
        """`bid` is in usual bids, and `budget` a share of the opening sales."""
        budgets = budget * view.opening_rate * view.usual_price
        return self.each("set_campaign", bid_cents=bid * view.usual_bid, budget_cents=budgets)

    def orders(self, view: View, supplier: int) -> Actions:
        orders = self.each("place_order", supplier=view.suppliers[supplier], units=reorder(view, supplier))
        return [order for order in orders if order["units"]]

    def write_off(self, view: View, share: float = 1.0) -> Actions:
        return [each for each in self.each("dispose_stock", units=np.floor(share * view.stock)) if each["units"]]

    def with_part(self, pick: Callable[..., str]) -> str:
        """Keep the products with one of the best seller's components, which `pick` chooses by how many have it."""
        parts = {product.name: product.components for product in self.spec.products}
        if not (first := next((parts[name] for name in self.products if parts[name]), ())):
            raise InputError("This situation needs a market whose products have components.")
        part = pick(first, key=lambda part: sum(part in each for each in parts.values()))
        self.products = [name for name in self.products if part in parts[name]]
        return part

    def fastest_other_supplier(self) -> int:
        if len(suppliers := self.spec.suppliers) < 2:
            raise InputError("This situation needs a market with a second supplier.")
        return min(range(1, len(suppliers)), key=lambda n: suppliers[n].lead_weeks)


def nothing(view: View) -> Actions:
    return []


def at_first(response: Response) -> Response:
    return lambda view: response(view) if view.week == START else []
