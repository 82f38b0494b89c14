"""The situation ``defective_supplier``."""

from simgen.minicorp.firm.situations.situation import START, Actions, Response, Situation
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.view import View

_RATE = 0.25


class DefectiveSupplier(Situation):
    """A quarter of what the usual supplier delivers is defective from now on. Nobody announces it."""

    WEEKS = 30
    KINDS = ("place_order", "set_inspection", "promote")

    def narrow(self) -> None:
        self._other = self.fastest_other_supplier()

    def prepare(self, market: Market) -> Actions:
        size = max(_RATE - float(market.state.supplier_defects[0]), 0)
        market.add_shock({"kind": "defects", "target": self.spec.suppliers[0].name, "size": size, "weeks": 1000})
        return []

    def responses(self) -> dict[str, Response]:
        def switch(view: View) -> Actions:
            still_arriving = view.week < START + view.lead_weeks[0] + 2
            return [*self.each("set_inspection", inspect=still_arriving), *self.orders(view, self._other)]

        def ignore(view: View) -> Actions:
            return [*self.each("set_inspection", inspect=False), *self.orders(view, 0)]

        def discount(view: View) -> Actions:
            return [*ignore(view), *self.each("promote", discount=0.1)]

        return {"inspect, and change supplier": switch, "ignore": ignore, "discount to hold sales": discount}
