"""The situation ``ads_after_sell_out``."""

from simgen.minicorp.firm.situations.situation import START, Actions, Response, Situation, at_first, nothing
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.view import View

_OUT_WEEKS = 7


class AdsAfterSellOut(Situation):
    """The best seller's stock is gone for weeks, just as a large campaign and a feature for it have begun."""

    WEEKS = 9
    KINDS = ("set_campaign", "feature")

    def narrow(self) -> None:
        self._part = self.with_part(min)

    def prepare(self, market: Market) -> Actions:
        market.add_shock({"kind": "shortage", "target": self._part, "size": 1, "weeks": _OUT_WEEKS + 1})
        view = market.view()
        return [*self.write_off(view), *self.campaigns(view, 4, 0.15), *self.each("feature", share=0.6)]

    def responses(self) -> dict[str, Response]:
        def pause(view: View) -> Actions:
            stop = self.each("feature", share=0) if view.week == START else []
            return [*stop, *self.campaigns(view, 1, 0.03 * (view.stock > 0))]

        def push(view: View) -> Actions:
            return [*self.campaigns(view, 6, 0.3), *self.each("feature", share=1)]

        return {"stop them until there is stock": pause, "ignore": nothing, "spend more": at_first(push)}
