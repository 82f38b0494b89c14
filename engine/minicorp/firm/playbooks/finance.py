"""Finance says what can be spent and what a sale earns, holds orders to the cash, and questions advertising."""

from collections.abc import Mapping
from typing import Any

from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.playbooks.notices import AdChallenge, Allowance, Margins
from simgen.minicorp.firm.playbooks.playbook import Playbook, Row, Verdict
from simgen.minicorp.firm.playbooks.words import lines, money

_RESERVE_WEEKS = 4  # of overhead that is kept back
_TIGHT_WEEKS = 4  # of sales. A smaller allowance is sent every week.
_NOTABLE = 0.02  # change in a unit's cost, that is passed on at once
_USUAL_RETURNS, _USUAL_UNITS = 0.1, 200  # What is assumed of a product, and how many units that assumption is worth.
_AD_WEEKS = 13  # between looks at advertising
_AD_TOLERANCE = 1.1  # times what its sales earned, that advertising may cost unchallenged
_MOST_AD_SHARE = 0.15  # of a product's sales, in one campaign


def unit_economics(row: Row, handbook: Mapping[str, Any]) -> tuple[float, float]:
    """The share of its price that a sale leaves after refunds and commission, and its cost in cents."""
    terms, units = handbook["terms"], row["quarter_units"] + _USUAL_UNITS
    # Returns of broken goods are left out. They pass with their lot, and a higher price would not mend them.
    back = min((row["quarter_returned"] - row["quarter_scrapped"] + _USUAL_RETURNS * _USUAL_UNITS) / units, 0.5)
    fulfilment = terms["fulfilment"] * handbook["products"][row["product"]]["usual_price_cents"]
    return (1 - back) * (1 - terms["commission"]), (1 - back) * row["replacement_cost_cents"] + fulfilment


class Finance(Playbook):
    READS = ("results", "cash", "margins")

    def learn(self) -> None:
        (cash,), sales = self.rows("cash"), self.handbook["opening_sales_cents"]
        reserve = _RESERVE_WEEKS * self.terms["overhead"] * sales
        allowance = (
            0 if cash["overdue_cents"] else max(min(cash["headroom_cents"], cash["spendable_cents"]) - reserve, 0)
        )
        self.memory["allowance"] = round(allowance)
        if self.due("allowance") or allowance < _TIGHT_WEEKS * sales:
            self.email(
                ["supply_chain"],
                f"Purchasing allowance: {money(allowance)}",
                self.status(),
                Allowance(cents=round(allowance)),
                self.ids("cash"),
            )
        if cash["holding_payments"] and cash["spendable_cents"] > 0:
            why = f"We can spend {money(cash['spendable_cents'])}, and arrears only cost fees."
            self.decide("hold_payments", why, self.ids("cash"), hold=False)
        economics = {row["product"]: unit_economics(row, self.handbook) for row in self.rows("margins")}
        self._send_margins(economics)
        self._watch_advertising(economics)

    def _send_margins(self, economics: Mapping[str, tuple[float, float]]) -> None:
        rows, told = self.by_product("margins"), self.memory.get("costs", {})
        costs = {name: row["replacement_cost_cents"] for name, row in rows.items()}
        moved = [name for name, before in told.items() if abs(costs[name] / before - 1) > _NOTABLE]
        if not (self.due("margins") or moved):
            return
        self.memory["costs"] = costs
        table = lines(
            f"{name}: earns {money(kept * rows[name]['price_cents'] - cost)} at {money(rows[name]['price_cents'])}, "
            f"breaks even at {money(cost / kept)}"
            + (f" (its cost went from {money(told[name])} to {money(costs[name])})" if name in moved else "")
            for name, (kept, cost) in economics.items()
        )
        notice = Margins(
            kept={name: round(kept, 3) for name, (kept, _) in economics.items()},
            cost_cents={name: round(cost) for name, (_, cost) in economics.items()},
        )
        subject = "Costs have moved: new margins" if moved else f"Margins, week {self.week}"
        body = f"A unit, after returns, commission and fulfilment, at today's quotes:\n{table}"
        self.email(["listing", "advertising"], subject, body, notice, self.ids("margins"))

    def _watch_advertising(self, economics: Mapping[str, tuple[float, float]]) -> None:
        totals = self.memory.setdefault("ads", [0, 0, self.week])
        for name, row in self.by_product("margins").items():
            kept, cost = economics[name]
            totals[0] += row["ad_spend_cents"]
            totals[1] += round(row["ad_units"] * (kept * row["price_cents"] - cost))
        spend, earned, since = totals
        if self.week - since >= _AD_WEEKS:
            self.memory["ads"] = [0, 0, self.week]
            if spend > _AD_TOLERANCE * max(earned, 0):
                body = (
                    f"Since week {since} we have spent {money(spend)} on ads, and the sales credited to them earned "
                    f"{money(earned)}. That is a loss of {money(spend - earned)}. I think the bids should come down."
                )
                challenge = AdChallenge(spend_cents=spend, earned_cents=max(earned, 0))
                self.email(
                    ["advertising", "ceo"], "Advertising does not cover its cost", body, challenge, self.ids("margins")
                )

    def status(self) -> str:
        (cash,) = self.rows("cash")
        arrears = f", of which {money(cash['overdue_cents'])} is overdue" if cash["overdue_cents"] else ""
        return (
            f"Cash is {money(cash['cash_cents'])}. We are owed {money(cash['receivable_cents'])} and owe "
            f"{money(cash['payable_cents'])}{arrears}. After a reserve, "
            f"{money(self.memory['allowance'])} is free for orders."
        )

    def judge(self, decision: Entry) -> Verdict | None:
        action, cents = decision["action"], decision["size"] * self.handbook["opening_sales_cents"]
        if action["kind"] == "place_order":
            if cents > (free := self.memory["allowance"]):
                return (
                    False,
                    f"It costs {money(cents)}, and only {money(free)} is free. Order less, or wait for the payout.",
                )
            self.memory["allowance"] = round(free - cents)
            return True, f"Approved. That leaves {money(free - cents)} for orders."
        if action["kind"] in ("set_campaign", "feature"):
            product, row = self.products[action["product"]], self.by_product("margins")[action["product"]]
            units = max(row["quarter_units"] / min(max(self.week, 1), 13), product["opening_units"])
            share = cents / max(units * row["price_cents"], 1)
            return (
                share <= _MOST_AD_SHARE,
                f"That is up to {share:.0%} of its sales, and my limit is {_MOST_AD_SHARE:.0%}.",
            )
        return None
