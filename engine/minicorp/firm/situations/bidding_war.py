"""The situation ``bidding_war``."""

from simgen.core.errors import InputError
from simgen.minicorp.firm.situations.situation import Actions, Response, Situation, at_first, nothing
from simgen.minicorp.market.market import Market


class BiddingWar(Situation):
    """Rivals treble their bids, while the company's campaigns have high caps that it never used to pay."""

    WEEKS = 14
    KINDS = ("set_campaign",)

    def narrow(self) -> None:
        if not any(category.rivals for category in self.spec.categories):
            raise InputError("This situation needs a market with rivals.")

    def prepare(self, market: Market) -> Actions:
        market.add_shock({"kind": "rival_bids", "size": 2, "weeks": self.WEEKS + 1})
        return self.campaigns(market.view(), 4, 0.2)

    def responses(self) -> dict[str, Response]:
        return {
            "bid only what a click is worth": at_first(lambda view: self.campaigns(view, 1, 0.08)),
            "ignore": nothing,
            "outbid them": at_first(lambda view: self.campaigns(view, 8, 0.4)),
        }
