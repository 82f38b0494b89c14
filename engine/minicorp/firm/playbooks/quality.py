"""Quality measures each supplier's defects, inspects where that pays, traces complaints, and recalls bad stock."""

import math
from statistics import median

from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.playbooks.notices import Complaints, DefectRates, Recall, Trial
from simgen.minicorp.firm.playbooks.playbook import Playbook
from simgen.minicorp.firm.playbooks.words import lines, listed, literal

HARM = 1.8  # times its cost, that a defect loses if it reaches a customer. One that is caught loses its cost.

_RECENT, _LASTING = 0.8, 0.985  # weights that measurements keep each week, in the two averages
_LOT_UNITS = 150  # Lots differ, so however large one is, it says no more of its supplier than this many units.
_LASTING_UNITS = 150  # how many recent units the lasting average is worth
_SAMPLE = (
    0.15  # weeks of the company's sales. With fewer recent units measured, a supplier's next delivery is inspected.
)
_USUAL_RATE = 0.02  # that a lot with no rejects is taken to have, if it is too small to tell
_PERSISTENCE, _HISTORY = 0.35, 40  # weight of today's rate beside the median of so many past ones
_NOTABLE = 0.015  # change in a rate, that is passed on at once
_TRACE_ABOVE, _RECALL_ABOVE = 0.12, 0.35  # faults a unit shipped
_TRACE_WEEKS = 10  # of deliveries that may still be on the shelf
_RECALL_WEEKS = 6  # in which returns of the old stock still arrive


class Quality(Playbook):
    READS = ("deliveries", "inspections")

    def learn(self) -> None:
        for counts in self.memory.setdefault("suppliers", {}).values():
            counts[:] = [
                round(n * keep, 3) for n, keep in zip(counts, (_RECENT, _RECENT, _LASTING, _LASTING), strict=True)
            ]
        inspected, catch = self.by_product("inspections"), max(self.terms["inspection_catch"], 0.01)
        for row in self.rows("deliveries"):
            if inspected[row["product"]]["inspected"]:
                unseen = min(0.5, _USUAL_RATE * row["units"])  # Rejects are whole units, rounded down.
                self._count(row["supplier"], row["units"], (row["rejected"] + unseen) / catch)

    def _count(self, supplier: str, units: float, defects: float) -> None:
        counts = self.memory["suppliers"].setdefault(supplier, [0, 0, 0, 0])
        weight = _LOT_UNITS / (units + _LOT_UNITS)
        units, defects = weight * units, weight * defects
        counts[:] = [round(a + b, 3) for a, b in zip(counts, (units, defects, units, defects), strict=True)]
        if (rate := self._rates().get(supplier)) is not None:
            history = self.memory.setdefault("history", {}).setdefault(supplier, [])
            history[:] = [*history[1 - _HISTORY :], rate]

    def _rates(self) -> dict[str, float]:
        return {
            name: round(min((defects + _LASTING_UNITS * all_defects / all_units) / (units + _LASTING_UNITS), 1), 3)
            for name, (units, defects, all_units, all_defects) in self.memory["suppliers"].items()
            if all_units > 0
        }

    def _outlook(self) -> dict[str, float]:
        """For an order placed now. Most bad spells are over before it arrives, so the past counts for more."""
        return {
            name: round((1 - _PERSISTENCE) * median(self.memory["history"][name]) + _PERSISTENCE * rate, 3)
            for name, rate in self._rates().items()
        }

    def hear(self) -> None:
        for message, complaints in self.received(Complaints):
            for name, faulty in complaints.faulty.items():
                if name in self.products and (shipped := complaints.shipped.get(name, 0)):
                    self._weigh(message, name, faulty, shipped)
        for message, trial in self.received(Trial):
            answer = (
                f"I have no figures on {trial.supplier}, and a lower price often means more defects. "
                "Keep it to the trial lots, and I will inspect them."
            )
            self.desk.reply(message["id"], answer, cites=self.ids("inspections"))

    def _weigh(self, message: Entry, product: str, faulty: float, shipped: float) -> None:
        title, rate = f"Trace the faults in {product}", min(faulty / shipped, 1)
        surely = (faulty - math.sqrt(faulty)) / shipped
        if surely < _TRACE_ABOVE:
            self.close_item(title, f"Complaints are down to {rate:.0%} of what was shipped.")
            return
        if self.week - self.memory.setdefault("recalled", {}).get(product, -_RECALL_WEEKS) < _RECALL_WEEKS:
            return
        if not self.item(title) and self.once("trace", product):
            self.open_item(title, f"{faulty:.0f} faults against {shipped:.0f} shipped.", message["id"])
        found = self.desk.query(
            "SELECT supplier, sum(units) AS units, sum(rejected) AS rejected FROM deliveries "
            f"WHERE product = {literal(product)} AND occurred_at >= {self.week - _TRACE_WEEKS} "
            "GROUP BY supplier ORDER BY units DESC, supplier"
        )
        cites, sources = [message["id"], *filter(None, [found.get("id")])], found.get("rows", [])
        if unchecked := [supplier for supplier, _, rejected in sources if not rejected]:
            self._count(unchecked[0], shipped, rate * shipped)
        origin = listed(f"{units:.0f} from {supplier}" for supplier, units, _ in sources) or "none"
        finding = f"{rate:.0%} of {product} is coming back faulty. In the last {_TRACE_WEEKS} weeks we took {origin}."
        if surely > _RECALL_ABOVE:
            self.memory["recalled"][product] = self.week
            body = (
                f"{finding} Each one that we ship costs a refund and our rating. "
                "Please write off the shelf and restock."
            )
            self.email(
                ["supply_chain"], f"Stop shipping {product}", body, Recall(product=product, rate=round(rate, 3)), cites
            )
        else:
            action = f"I am counting that against {unchecked[0]}." if unchecked else "I will keep watching it."
            self.desk.reply(message["id"], f"{finding} {action}", cites=cites)

    def work(self) -> None:
        rates, cites = self._rates(), self.ids("inspections", "deliveries")
        pays_above = self.terms["inspection"] / max(self.terms["inspection_catch"] * (HARM - 1), 1e-9)
        sample = _SAMPLE * sum(product["opening_units"] for product in self.products.values())
        for name, row in self.by_product("inspections").items():
            if not (due := row["due_from"]):
                continue
            worst = max(due, key=lambda each: rates.get(each, 1))
            thin = self.memory["suppliers"].get(worst, [0])[0] < sample and self.memory.get("sampling") != self.week
            wanted = thin or rates.get(worst, 1) > pays_above
            if not self.once("inspect", name, str(rates.get(worst, 1) > pays_above)):
                continue
            if thin:
                self.memory["sampling"] = self.week
            if wanted != row["inspected"]:
                known = (
                    f"{worst} runs at {rates[worst]:.1%} defects" if worst in rates else f"I have no figures on {worst}"
                )
                why = (
                    f"{known}, and I need a fresh sample."
                    if thin and worst in rates
                    else f"{known}. Inspection pays above {pays_above:.1%}."
                )
                self.decide("set_inspection", why, cites, product=name, inspect=wanted)
        told, rates = self.memory.get("told", {}), self._outlook()
        if moved := [name for name, rate in rates.items() if abs(rate - told.get(name, -1)) > _NOTABLE]:
            self.memory["told"] = rates
            table = lines(
                f"{name}: {rate:.1%}" + (f", from {told[name]:.1%}" if name in told and name in moved else "")
                for name, rate in rates.items()
            )
            body = (
                f"What to expect of new orders, from inspections and complaints:\n{table}\nAllow {HARM} times its "
                "cost for each defect that gets "
                "through."
            )
            self.email(["supply_chain"], f"Defect rates: {listed(moved, 3)}", body, DefectRates(rates=rates), cites)

    def status(self) -> str:
        rates = listed(f"{name} {rate:.1%}" for name, rate in self._rates().items())
        cases = f" Open: {listed(item['title'] for item in self.desk.queue)}." if self.desk.queue else ""
        return (f"Defect rates are {rates}." if rates else "No delivery has been inspected yet.") + cases
