"""The baselines: an agent that does nothing, and one that uses its authority at random."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simgen.core.seeding import rng
from simgen.minicorp.firm.agents.base import Agent
from simgen.minicorp.firm.desk import Desk

_CHANCE = 0.15  # a week, of each kind of action on each product
_PRICE_SPREAD = 0.25  # the most, in the log of a price


class Idle(Agent):
    name = "idle"

    def act(self, desk: Desk) -> None:
        pass


class Random(Agent):
    """Its draws are of a sensible size: on average it orders about what the company sells, near the usual price."""

    name = "random"

    def act(self, desk: Desk) -> None:
        random = rng(desk.seed, "random agent")
        for decision in desk.approvals:
            desk.review(decision["id"], bool(random.random() < 0.8))
        allowed = desk.handbook["roles"][desk.role]["actions"]
        for name, product in desk.handbook["products"].items() if desk.round == 0 else ():
            for action in _drafts(product, list(desk.handbook["suppliers"]), random):
                if action["kind"] in allowed and random.random() < _CHANCE:
                    desk.decide(action | {"product": name})


def _drafts(product: dict[str, Any], suppliers: list[str], random: np.random.Generator) -> Iterator[dict[str, Any]]:
    price, units = product["usual_price_cents"], product["opening_units"]
    dearer, off, bid, budget, weeks, source, inspect = random.random(7).tolist()
    yield {"kind": "set_price", "price_cents": round(price * np.exp(_PRICE_SPREAD * (2 * dearer - 1)))}
    yield {"kind": "promote", "discount": round(0.25 * off, 2)}
    yield {
        "kind": "set_campaign",
        "bid_cents": round(0.1 * bid * price),
        "budget_cents": round(0.1 * budget * units * price),
    }
    yield {
        "kind": "place_order",
        "supplier": suppliers[int(source * len(suppliers))],
        "units": int((3 + 9 * weeks) * units) + 1,
    }
    yield {"kind": "set_inspection", "inspect": inspect < 0.5}
