"""Listing, for the experimenter: a new price for every product each week."""

import math

from simgen.core.seeding import rng
from simgen.minicorp.firm.playbooks.playbook import Playbook

_SPREAD = 0.2  # the most, in the log of a price


class RandomPrices(Playbook):
    READS = ("sales",)

    def learn(self) -> None:
        changes = rng(self.desk.seed, "prices").uniform(-_SPREAD, _SPREAD, len(self.products)).tolist()
        for (name, product), change in zip(self.products.items(), changes, strict=True):
            price = max(round(product["usual_price_cents"] * math.exp(change)), 1)
            self.decide(
                "set_price", "Drawn at random, to measure demand.", self.ids("sales"), product=name, price_cents=price
            )

    def status(self) -> str:
        return (
            f"Prices are drawn at random. We took {sum(row['orders'] for row in self.rows('sales'))} orders last week."
        )
