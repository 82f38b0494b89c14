"""The situation ``part_shortage``."""

import numpy as np

from simgen.minicorp.firm.situations.situation import START, Actions, Response, Situation
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.view import View

_SHORT_WEEKS = 11
_RATIONING, _MOST_RATIONING = 0.3, 1.35  # exponent on the share of demand that can be met, and the most that it adds


class PartShortage(Situation):
    """A component that several products share cannot be had for eleven weeks, longer than their stock lasts."""

    WEEKS = 18
    KINDS = ("set_price", "promote", "set_campaign")

    def narrow(self) -> None:
        self._part = self.with_part(max)

    def prepare(self, market: Market) -> Actions:
        market.add_shock({"kind": "shortage", "target": self._part, "size": 1, "weeks": _SHORT_WEEKS + 1})
        return []

    def responses(self) -> dict[str, Response]:
        def as_usual(view: View) -> Actions:
            return [*self.each("set_price", price_cents=view.usual_price), *self.campaigns(view, 1, 0.08)]

        def ration(view: View) -> Actions:
            if (left := START + _SHORT_WEEKS - view.week) <= 0:
                return as_usual(view)
            served = np.clip(view.stock / (left * np.maximum(view.opening_rate, view.sales_rate)), 0.01, 1)
            prices = view.usual_price * np.minimum(served**-_RATIONING, _MOST_RATIONING)
            return [*self.each("set_price", price_cents=prices), *self.campaigns(view, 1, 0.08 * (served == 1))]

        def sell_off(view: View) -> Actions:
            return [*as_usual(view), *self.each("promote", discount=0.15 * (view.week < START + _SHORT_WEEKS))]

        return {"raise prices, and stop the ads": ration, "ignore": as_usual, "promote what is left": sell_off}
