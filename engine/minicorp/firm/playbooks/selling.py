"""What listing and advertising both need from their colleagues: margins, and warnings of short stock."""

from functools import cached_property

from simgen.minicorp.firm.playbooks.notices import Margins, Shortages
from simgen.minicorp.firm.playbooks.playbook import Playbook

_LEADING = 40
_KEPT, _MARGIN = 0.75, 0.24  # Shares of the usual price that are assumed, until finance says otherwise.


class Selling(Playbook):
    KEEPS = (Margins, Shortages)

    @cached_property
    def _margins(self) -> Margins:
        return self.latest(Margins) or Margins(kept={}, cost_cents={})

    @cached_property
    def served(self) -> dict[str, float]:
        """The share of demand that can be met, for the products that are short."""
        return shortages.served if (shortages := self.latest(Shortages)) else {}

    @cached_property
    def leading(self) -> set[str]:
        """The products that are worth experiments and close attention."""
        sales = {name: each["opening_units"] * each["usual_price_cents"] for name, each in self.products.items()}
        return set(sorted(sales, key=sales.__getitem__, reverse=True)[:_LEADING])

    def knows_margin(self, product: str) -> bool:
        return product in self._margins.kept and product in self._margins.cost_cents

    def break_even(self, product: str) -> float:
        """The price, in cents, at which a sale earns nothing."""
        if not self.knows_margin(product):
            return float(self.products[product]["usual_price_cents"] * (1 - _MARGIN / _KEPT))
        return max(self._margins.cost_cents[product] / self._margins.kept[product], 1.0)

    def margin(self, product: str, price: float) -> float:
        return self._margins.kept.get(product, _KEPT) * (price - self.break_even(product))

    def waits_for_finance(self) -> bool:
        """In the first turn at a desk, whose margins may be on their way."""
        return self.memory.setdefault("since", self.week) == self.week and self.latest(Margins) is None
