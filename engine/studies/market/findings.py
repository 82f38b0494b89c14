"""What a fit found for each product, and in plain words what the data could not tell it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from simgen.core.errors import quoted
from simgen.minicorp.market.spec import WEEKS_A_YEAR
from simgen.minicorp.sales_file.panel import Panel
from simgen.studies.market import price_cut
from simgen.studies.market.calibration import ASSUMED_COST, related
from simgen.studies.market.demand import DEAL, FEATURE, PRICE, PUBLISHED_ELASTICITY, WEAK, Demand

_NEVER = "its price never moved"
_FEW = "it has too few weeks of sales"
_LITTLE = "its price moved too little for its sales"
_WRONG_WAY = "it sold more when it cost more"
_Z = 1.96


def products(panel: Panel, demand: Demand, titles: Mapping[str, str]) -> list[dict[str, Any]]:
    """The best sellers first. An `elasticity` that the data cannot give is None."""
    units, revenue = np.nansum(panel.units, axis=(1, 2)), np.nansum(panel.units * panel.price, axis=(1, 2))
    moved = (np.ptp(panel.price, axis=2) > 0.005 * demand.usual_price[:, None]).any(axis=1)
    rows = []
    for n in np.argsort(-revenue, kind="stable").tolist():
        slope, error = float(demand.estimates[n, PRICE]), float(demand.errors[n, PRICE])
        known = bool(np.isfinite(error))
        why = (
            (_FEW if moved[n] else _NEVER)
            if not known
            else _LITTLE
            if error > WEAK
            else _WRONG_WAY
            if slope > 0
            else None
        )
        price, low, high = float(demand.usual_price[n]), slope - _Z * error, slope + _Z * error
        rows.append(
            {
                "product": panel.products[n],
                "title": titles.get(panel.products[n]),
                "elasticity": round(slope, 3) if known else None,
                "low": round(low, 3) if known else None,
                "high": round(high, 3) if known else None,
                "identified": why is None,
                "why_not": why,
                "market_elasticity": round(float(demand.slopes[n, PRICE]), 3),
                "price": price,
                "units": float(units[n]),
                "price_cut": None if why else price_cut.effect(price, slope, low, high),
            }
        )
    return rows


def unidentified(panel: Panel, demand: Demand, rows: list[dict[str, Any]]) -> list[str]:
    notes = []
    for why in (_NEVER, _FEW, _LITTLE, _WRONG_WAY):
        if names := [row["product"] for row in rows if row["why_not"] == why]:
            who = quoted(names[0]) + (f" and of {len(names) - 1:,} more" if len(names) > 1 else "")
            used = "takes" if why in (_NEVER, _FEW) else "leans, as far as the data is thin, on"
            notes.append(f"The elasticity of {who}: {why}. The market {used} the published {PUBLISHED_ELASTICITY}.")
    if panel.priced_by_size:
        notes.append(
            "The response to price, cleanly: larger orders pay less. Elasticities come from the number of orders, and "
            "the mix of orders in a week still moves its price, so treat them as rough."
        )
    for slope, name in ((DEAL, "deals"), (FEATURE, "features")):
        if not np.isfinite(demand.errors[:, slope]).any():
            notes.append(f"The effect of {name}: the file shows none that vary. The market keeps its default.")
    if panel.weeks < 2 * WEEKS_A_YEAR:
        notes.append(
            f"Season apart from trend: {panel.weeks} weeks are under two years. Their pattern counts as season, except "
            "as far as weeks that were seen twice disagree. Weeks of the year that were never seen are average."
        )
    if missing := int(np.isnan(panel.cost).sum()):
        notes.append(f"The cost of {missing:,} of the products. It is taken to be {ASSUMED_COST:.0%} of the price.")
    rivalry = "Those of a category share its shoppers, as is usual" if related(panel) else "They hardly compete"
    notes.append(f"Which products stand in for each other. {rivalry}. A category column says which belong together.")
    notes.append(
        "Rivals, search rank, fees and returns, which the market leaves out, and advertising, ratings, suppliers and "
        "overhead, which keep their defaults. Set what you know in the market's file."
    )
    return notes
