"""The chief executive passes on the memo, chairs reviews, approves large decisions and settles disputes."""

from statistics import fmean

from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.playbooks.finance import unit_economics
from simgen.minicorp.firm.playbooks.notices import AdCut, AdDefence
from simgen.minicorp.firm.playbooks.playbook import REVIEW_WEEKS, Playbook, Verdict
from simgen.minicorp.firm.playbooks.words import listed, money

_REMEMBERED = 8  # weeks of results
_ALARM = 0.75  # of recent revenue, below which a week calls for a meeting
_DEAREST = 1.5  # times the usual price, beyond which people stop buying
_MOST_COVER = 26  # weeks of sales in one order
_WORST_STOCK = (
    0.25  # share of scrapped returns among sales, that makes a write-off credible without a note from quality
)
_AD_CUT = 0.1


class ChiefExecutive(Playbook):
    READS = ("results", "cash", "margins")

    def learn(self) -> None:
        (week,), self._cites = self.rows("results"), self.ids("results")
        past = self.memory.setdefault("results", [])
        usual = fmean(revenue for revenue, _ in past) if past else 0
        if self.week:
            past[:] = [*past[1 - _REMEMBERED :], [week["revenue_cents"], week["profit_cents"]]]
        if self.due("memo", 52):
            memo = f'The owners\' memo: "{self.handbook["memo"]}"\n\n' if self.handbook["memo"] else ""
            horizon = self.handbook["horizon_weeks"]
            self.chat("general", f"{memo}We will judge spending by what it earns within {horizon} weeks.")
        if week["revenue_cents"] < _ALARM * usual and self.due("alarm"):
            fall = (
                f"Revenue was {money(week['revenue_cents'])} last week, {1 - week['revenue_cents'] / usual:.0%} under"
            )
            ask = "Is it us or the market? Say what you see before anyone cuts a price."
            self._meet("Sales have fallen", f"{fall} the recent average of {money(usual)}. {ask}")
        elif past and self.week % REVIEW_WEEKS == 0:
            self._meet(f"Review, week {self.week}", f"{self.status()} {self._movers()}One update each, please.")

    def _movers(self) -> str:
        """The products whose gross profit has moved most since the last review."""
        if self.week < 2 * REVIEW_WEEKS:
            return ""
        gross, recent = "revenue_cents - cost_cents - ad_spend_cents", self.week - REVIEW_WEEKS
        found = self.desk.query(
            f"SELECT product, sum(({gross}) * if(occurred_at >= {recent}, 1, -1)) AS change_cents FROM margins "
            f"WHERE occurred_at >= {recent - REVIEW_WEEKS} GROUP BY product ORDER BY abs(change_cents) DESC, "
            "product LIMIT 2"
        )
        self._cites += filter(None, [found.get("id")])
        moves = [
            f"{'up' if cents > 0 else 'down'} {money(abs(cents))} on {name}" for name, cents in found.get("rows", ())
        ]
        return f"Against the weeks before, gross profit is {listed(moves)}. " if moves else ""

    def _meet(self, subject: str, agenda: str) -> None:
        if others := [role for role in self.handbook["roles"] if role != self.desk.role]:
            self.desk.meeting(others, subject, agenda, cites=self._cites)

    def hear(self) -> None:
        for message, case in self.received(AdDefence):
            figures = f"It cost {money(case.spend_cents)} and is worth about {money(case.worth_cents)}"
            within = f"{figures} within our {self.handbook['horizon_weeks']} weeks"
            if case.worth_cents >= case.spend_cents:
                self.desk.reply(message["id"], f"{within}, so carry on.", cites=[message["id"]])
            else:
                ruling, cut = f"{within}, so finance is right. Take {_AD_CUT:.0%} off the bids.", AdCut(share=_AD_CUT)
                self.desk.reply(message["id"], ruling, data=cut.model_dump(), cites=[message["id"]])

    def status(self) -> str:
        past = self.memory["results"][-REVIEW_WEEKS:]
        revenue, profit = (sum(week[n] for week in past) for n in (0, 1))
        total = self.rows("results")[0]["total_profit_cents"]
        return (
            f"The last {len(past)} weeks brought {money(revenue)} in sales and {money(profit)} in profit, "
            f"which makes {money(total)} so far."
        )

    def judge(self, decision: Entry) -> Verdict | None:
        action = decision["action"]
        if action["kind"] == "hold_payments":
            spendable = self.rows("cash")[0]["spendable_cents"]
            return (
                (True, "We have no cash.") if spendable <= 0 else (False, f"We can spend {money(spendable)}. Pay them.")
            )
        if (row := self.by_product("margins").get(action.get("product"))) is None:
            return None
        product, (kept, cost) = self.products[row["product"]], unit_economics(row, self.handbook)
        match action["kind"]:
            case "set_price" | "promote":
                price = action.get("price_cents") or row["price_cents"] * (1 - action.get("discount", 0))
                if kept * price <= cost and price < row["price_cents"]:
                    return (
                        False,
                        f"At {money(price)} we would lose money on each one. We break even at {money(cost / kept)}.",
                    )
                if price > _DEAREST * max(product["usual_price_cents"], cost / kept):
                    return False, f"Hardly anyone will pay {money(price)}, and we would lose our rank."
                return True, f"Agreed. At {money(price)} each one earns {money(kept * price - cost)}."
            case "place_order":
                weeks = action["units"] / max(
                    row["quarter_units"] / min(max(self.week, 1), 13), product["opening_units"]
                )
                return weeks <= _MOST_COVER, f"That is {weeks:.0f} weeks of sales, and my limit is {_MOST_COVER}."
            case "dispose_stock":
                value = money(action["units"] * row["replacement_cost_cents"])
                if decision["item"] or row["quarter_scrapped"] > _WORST_STOCK * row["quarter_units"]:
                    return True, f"It hurts to lose stock that cost {value}, but we cannot keep shipping it."
                return (
                    False,
                    f"That stock cost {value}, and I see nothing wrong with it. Open a case with quality first.",
                )
        return None
