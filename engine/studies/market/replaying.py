"""Run a fitted market under given prices, deals and features, and count what it sells."""

import numpy as np

from simgen.minicorp.market.market import Market
from simgen.minicorp.market.spec import MarketSpec
from simgen.minicorp.market.state import cents
from simgen.studies.market.demand import DEAL, FEATURE, PRICE
from simgen.studies.market.experiments import unconstrained

_PLENTY = 10**12  # units


def open_market(spec: MarketSpec, seed: int, *, volatile: bool) -> Market:
    """Without `volatile`, products have none of their own luck, so that they sell their median."""
    market = Market(unconstrained(spec), seed)
    market.state.ours["volatility"] *= volatile
    return market


def replay(market: Market, path: np.ndarray) -> np.ndarray:
    """Units by product and week, for regressors by product, week and regressor. It uses `market` up.

    Offers are written straight into the listings, since thousands of typed actions a week would take longer than the
    market itself. Stock and solvency are no part of the question, and are kept out of the way.
    """
    units, ours = [], market.state.ours
    for week in path.transpose(1, 2, 0):
        relative = np.exp(week[PRICE])
        on_deal = (week[DEAL] >= 0.5) & (relative < 1)
        ours["list_price"] = np.maximum(cents(ours["usual_price"] * np.where(on_deal, 1, relative)), 1)
        ours["discount"], ours["promotion_weeks"] = np.where(on_deal, 1 - relative, 0), on_deal
        ours["feature"], ours["stock"], market.state.firm["insolvent"] = week[FEATURE], _PLENTY, False
        market.step()
        units.append(market.state.tally["units"][: len(ours)])
    return np.array(units, float).T
