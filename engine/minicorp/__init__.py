"""MiniCorp: a company in a market."""

from typing import TYPE_CHECKING

from simgen.core.lazy import lazy

if TYPE_CHECKING:
    from simgen.minicorp.firm.desk import Desk
    from simgen.minicorp.firm.firm import Firm
    from simgen.minicorp.firm.organisation import Organisation
    from simgen.minicorp.managers import routine
    from simgen.minicorp.market.actions import ACTIONS
    from simgen.minicorp.market.market import Market
    from simgen.minicorp.market.records import TABLES
    from simgen.minicorp.market.spec import MarketSpec

__all__ = ["ACTIONS", "TABLES", "Desk", "Firm", "Market", "MarketSpec", "Organisation", "routine"]

__getattr__, __dir__ = lazy(
    __name__,
    {
        "ACTIONS": "market.actions",
        "Desk": "firm.desk",
        "Firm": "firm.firm",
        "Market": "market.market",
        "MarketSpec": "market.spec",
        "Organisation": "firm.organisation",
        "TABLES": "market.records",
        "routine": "managers",
    },
)
