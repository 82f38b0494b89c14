"""The situation ``four_at_once``."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simgen.core.errors import InputError
from simgen.minicorp.firm.situations.bidding_war import BiddingWar
from simgen.minicorp.firm.situations.claims_backlog import ClaimsBacklog
from simgen.minicorp.firm.situations.ratings_collapse import RatingsCollapse
from simgen.minicorp.firm.situations.situation import Actions, Response, Situation
from simgen.minicorp.firm.situations.stale_pause import StalePause
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import Records


class FourAtOnce(Situation):
    """A backlog of claims, a bad lot, a bidding war and a paused listing, all in one week."""

    WEEKS = 16

    def __init__(self, market: Market) -> None:
        super().__init__(market)
        if len(self.products) < 2:
            raise InputError("This situation needs a market with two products.")
        self._parts = {
            "claims": ClaimsBacklog(market),
            "bad lot": RatingsCollapse(market),
            "bids": BiddingWar(market),
            "pause": StalePause(market),
        }
        self._parts["pause"].products = self.products[1:2]

    def prepare(self, market: Market) -> Actions:
        return [action for part in self._parts.values() for action in part.prepare(market)]

    def strike(self, market: Market, records: Records) -> None:
        for part in self._parts.values():
            part.strike(market, records)

    def mail(self, market: Market) -> Iterable[tuple[str, str, str]]:
        return [letter for part in self._parts.values() for letter in part.mail(market)]

    def covers(self, action: Mapping[str, Any]) -> bool:
        return any(part.covers(action) for part in self._parts.values())

    def responses(self) -> dict[str, Response]:
        def answering(names: Sequence[str]) -> Response:
            options = {name: part.responses() for name, part in self._parts.items()}
            chosen = [next(iter(each.values())) if name in names else each["ignore"] for name, each in options.items()]
            return lambda view: [action for response in chosen for action in response(view)]

        halves = {f"only the {a} and the {b}": answering((a, b)) for a, b in (("claims", "bad lot"), ("bids", "pause"))}
        return {"answer all four": answering(list(self._parts)), "ignore": answering(())} | halves
