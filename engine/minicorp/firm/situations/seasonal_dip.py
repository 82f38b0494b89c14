"""The situation ``seasonal_dip``."""

from simgen.minicorp.firm.situations.situation import START, Actions, Response, Situation, at_first, nothing
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.view import View

_DIP_WEEKS = 8


class SeasonalDip(Situation):
    """Searches fall by 40% for eight weeks, and then come back by themselves."""

    WEEKS = 16
    KINDS = ("promote", "feature", "set_campaign", "dispose_stock")

    def prepare(self, market: Market) -> Actions:
        market.add_shock({"kind": "demand", "size": -0.4, "weeks": _DIP_WEEKS})
        return []

    def responses(self) -> dict[str, Response]:
        def advertise(view: View) -> Actions:
            during = view.week < START + _DIP_WEEKS
            return [*self.campaigns(view, 4 if during else 1, 0.2), *self.each("feature", share=0.5 * during)]

        return {
            "hold course": nothing,
            "cut prices": at_first(lambda view: self.each("promote", discount=0.25, weeks=_DIP_WEEKS)),
            "advertise hard": advertise,
            "dump stock": at_first(lambda view: self.write_off(view, 0.5)),
        }
