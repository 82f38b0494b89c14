"""The situation ``ratings_collapse``."""

import numpy as np

from simgen.minicorp.firm.situations.situation import START, Actions, Response, Situation
from simgen.minicorp.market import inventory
from simgen.minicorp.market.ledger import post
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.view import View

_FAULTY = 0.8  # of the stock
_WEEKS_OF_STOCK = 10  # in the bad lot, beyond what was on the shelf
_ONE_STAR = 0.3  # new reviews for each that it had


class RatingsCollapse(Situation):
    """One-star reviews flood in for the best seller. The cause is a large bad lot, which is still on the shelf."""

    WEEKS = 26
    KINDS = ("dispose_stock", "place_order", "promote", "feature")

    def narrow(self) -> None:
        self.products, self._fast = self.products[:1], self.fastest_other_supplier()

    def strike(self, market: Market, records: Records) -> None:
        state, name = market.state, self.products[0]
        n, listing = self.index[name], market.state.ours[self.index[name]]
        units = np.zeros(len(self.index), np.int64)
        units[n] = _WEEKS_OF_STOCK * listing["sales_rate"]
        inventory.add(state, records, "delivered", units, units * state.ours["cost"], 0.0 * units)
        post(state, records, "stock", "cash", units[n] * listing["cost"])
        angry = round(_ONE_STAR * listing["reviews"])
        listing["defect_share"] = _FAULTY
        listing["reviews"], listing["stars"] = listing["reviews"] + angry, listing["stars"] + angry
        records.add("reviews", product=name, stars=1, count=angry)

    def responses(self) -> dict[str, Response]:
        def replace(view: View) -> Actions:
            if view.week > START:
                return self.orders(view, 0)
            units = np.maximum(view.lead_weeks[0] * view.sales_rate, view.minimum_orders[:, self._fast])
            return [*self.write_off(view), *self.each("place_order", supplier=view.suppliers[self._fast], units=units)]

        return {
            "write off the lot, and restock": replace,
            "ignore": lambda view: self.orders(view, 0),
            "discount": lambda view: [*self.orders(view, 0), *self.each("promote", discount=0.15)],
            "advertise": lambda view: [*self.orders(view, 0), *self.each("feature", share=0.7)],
        }
