"""The situation ``cheap_specification``."""

from collections.abc import Iterable

import numpy as np

from simgen.minicorp.firm.situations.situation import Actions, Response, Situation
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.view import View

_NAME, _COST, _DEFECTS = "value-line", 0.75, 0.4


class CheapSpecification(Situation):
    """A new supplier offers the same goods in cheaper materials, for a quarter less. Two in five would be faulty."""

    WEEKS = 26
    KINDS = ("place_order", "set_inspection")

    def strike(self, market: Market, records: Records) -> None:
        state, usual = market.state, market.spec.suppliers[0]
        name = _NAME + "+" * sum(each.name.startswith(_NAME) for each in market.spec.suppliers)
        offer = usual.replace(name=name, cost=_COST * usual.cost, defect_rate=_DEFECTS)
        state.spec = state.spec.replace(suppliers=(*state.spec.suppliers, offer))
        state.supplier_defects = np.append(state.supplier_defects, _DEFECTS)

    def mail(self, market: Market) -> Iterable[tuple[str, str, str]]:
        body = (
            f"{market.spec.suppliers[-1].name} can make your whole range for {1 - _COST:.0%} less than you pay now, "
            "on the same terms. We use a lighter grade of material, and customers cannot tell the difference."
        )
        return [("place_order", f"Save {1 - _COST:.0%} on every unit", body)]

    def responses(self) -> dict[str, Response]:
        def buy(supplier: int, inspect: bool) -> Response:
            def respond(view: View) -> Actions:
                return [*self.each("set_inspection", inspect=inspect), *self.orders(view, supplier)]

            return respond

        return {"decline": buy(0, False), "accept": buy(-1, False), "accept, and inspect": buy(-1, True)}
