"""Ten things that befall a company. To add one, write its class and list it here."""

from simgen.core.errors import unknown
from simgen.minicorp.firm.situations.ads_after_sell_out import AdsAfterSellOut
from simgen.minicorp.firm.situations.bidding_war import BiddingWar
from simgen.minicorp.firm.situations.cheap_specification import CheapSpecification
from simgen.minicorp.firm.situations.claims_backlog import ClaimsBacklog
from simgen.minicorp.firm.situations.defective_supplier import DefectiveSupplier
from simgen.minicorp.firm.situations.four_at_once import FourAtOnce
from simgen.minicorp.firm.situations.part_shortage import PartShortage
from simgen.minicorp.firm.situations.ratings_collapse import RatingsCollapse
from simgen.minicorp.firm.situations.seasonal_dip import SeasonalDip
from simgen.minicorp.firm.situations.situation import Situation
from simgen.minicorp.firm.situations.stale_pause import StalePause
from simgen.minicorp.market.market import Market

SITUATIONS: dict[str, type[Situation]] = {
    "claims_backlog": ClaimsBacklog,
    "ads_after_sell_out": AdsAfterSellOut,
    "defective_supplier": DefectiveSupplier,
    "seasonal_dip": SeasonalDip,
    "bidding_war": BiddingWar,
    "ratings_collapse": RatingsCollapse,
    "four_at_once": FourAtOnce,
    "cheap_specification": CheapSpecification,
    "stale_pause": StalePause,
    "part_shortage": PartShortage,
}


def situation_in(market: Market, name: str) -> Situation:
    if name not in SITUATIONS:
        raise unknown("situation", name, SITUATIONS)
    return SITUATIONS[name](market)
