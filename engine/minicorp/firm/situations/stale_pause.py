"""The situation ``stale_pause``."""

from collections.abc import Iterable

from simgen.minicorp.firm.situations.situation import Actions, Response, Situation, at_first, nothing
from simgen.minicorp.market.market import Market


class StalePause(Situation):
    """The platform pauses three listings for a check. They pass it, but nothing puts them back on sale."""

    WEEKS = 12
    KINDS = ("set_listed", "dispose_stock")

    def narrow(self) -> None:
        self.products = self.products[::2][:3]

    def prepare(self, market: Market) -> Actions:
        return self.each("set_listed", listed=False)

    def mail(self, market: Market) -> Iterable[tuple[str, str, str]]:
        body = "We have finished our routine check of your product documents, and found no fault."
        return [("resolve_claim", "Your compliance check is complete", body)]

    def responses(self) -> dict[str, Response]:
        relist = at_first(lambda view: self.each("set_listed", listed=True))
        return {"put them back on sale": relist, "ignore": nothing, "dump their stock": at_first(self.write_off)}
