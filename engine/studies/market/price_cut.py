"""What a fit says of a price cut: by arithmetic on a product's elasticity, and the commands that simulate one."""

import json
import shlex
from collections.abc import Mapping
from typing import Any

CUT = 0.1  # share off the usual price

_WEEK, _WEEKS = 12, 26  # of the example's fork, and of its run
_STEADY = "{listing: idle, advertising: idle, others: rules}"  # The default agents would set prices of their own.


def effect(price: float, elasticity: float, low: float, high: float) -> dict[str, list[float]]:
    """The change in a product's own `units` and `revenue`, as shares, and the unit cost below which it gains profit.

    Each is the estimate, and then its 95% interval from the elasticity's. A cost of 0 means that the cut never pays.
    """
    lifts = [(1 - CUT) ** slope for slope in (elasticity, high, low)]
    gains = [lift * (1 - CUT) - 1 for lift in lifts]
    costs = [price * gain / (lift - 1) if gain > 0 else 0.0 for lift, gain in zip(lifts, gains, strict=True)]
    return {
        "units": [round(lift - 1, 3) for lift in lifts],
        "revenue": [round(gain, 3) for gain in gains],
        "pays_below_cost": [round(cost, 2) for cost in costs],
    }


def commands(summary: Mapping[str, Any], market: str) -> list[str]:
    """Shell lines that cut the price of the best seller, or of the best whose elasticity is known."""
    row = max(summary["products"], key=lambda row: bool(row["identified"]))
    name, cents = json.dumps(row["product"], ensure_ascii=False), max(round(100 * row["price"] * (1 - CUT)), 1)
    arms = f"arms={{price cut: {{kind: set_price, product: {name}, price_cents: {cents}}}}}"
    run = f"{market}-run"
    return [
        shlex.join(
            ["simgen", "company", "run", f"market={market}", f"agents={_STEADY}", f"weeks={_WEEKS}", f"out={run}"]
        ),
        shlex.join(["simgen", "fork", run, f"at={_WEEK}", arms]),
    ]
