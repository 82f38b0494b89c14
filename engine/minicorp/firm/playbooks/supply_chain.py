"""Supply chain forecasts sales, buys from whoever is cheapest once defects are counted, and warns of short stock."""

import math
from functools import cached_property

from simgen.minicorp.firm.playbooks.notices import Allowance, DefectRates, Recall, Shortages, Trial
from simgen.minicorp.firm.playbooks.playbook import Playbook, Row
from simgen.minicorp.firm.playbooks.quality import HARM
from simgen.minicorp.firm.playbooks.words import counted, lines, listed, money

_LEARNING = 0.2  # weight of the last week in the forecast
_SAFETY_WEEKS, _SAFETY_A_LEAD_WEEK = 3.0, 0.45  # of sales, beyond the lead time of the main supplier
_STOPGAP = 0.55  # of that, for a faster and dearer one
_USUAL_DEFECTS = 0.03  # assumed of a supplier that is no cheaper than the first, until quality says otherwise
_WORTH_SWITCHING = (
    0.03  # of the usual supplier's cost, since estimates err and a change leaves the shelf bare more often
)
_TRIAL_LOTS = 2
_SHORT = 0.65  # share of demand that can be met, below which it is worth giving up some rank to hold demand back
_LONGEST_WAIT = 6.0  # weeks that a shortage is expected to hold up a delivery, at most
_SHORTAGE_WEEKS = 4  # for which one is feared before any delivery has been missed


class SupplyChain(Playbook):
    READS = ("stock", "orders", "quotes", "news")
    KEEPS = (Allowance, DefectRates)

    @cached_property
    def _stock(self) -> dict[str, Row]:
        return self.by_product("stock")

    @cached_property
    def _orders(self) -> dict[str, list[Row]]:
        """Those that are open, and those that were decided this week."""
        orders: dict[str, list[Row]] = {name: [] for name in self.products}
        for order in (*self.rows("orders"), *self.memory["placed"]):
            orders[order["product"]].append(order)
        return orders

    @cached_property
    def _quotes(self) -> dict[tuple[str, str], Row]:
        return {(row["product"], row["supplier"]): row for row in self.rows("quotes")}

    def learn(self) -> None:
        self.memory |= {"placed": [], "recalled": []}
        rates, short = self.memory.setdefault("rates", {}), self.memory.get("short", {})
        for name, row in self._stock.items():
            rate, sold = rates.get(name, 0.9 * self.products[name]["opening_units"]), row["sold"] - row["returned"]
            # A week that was rationed, sold out or paused says only that demand was at least what was sold.
            if sold > rate or (row["stock"] > 0 and name not in short and (row["sold"] or rate < 3)):
                rate += _LEARNING * (sold - rate)
            rates[name] = round(max(rate, 0.02), 2)
        scarce = self.memory.setdefault("scarce", {})
        for news in self.rows("news"):
            if news["kind"] == "shortage":
                scarce[news["target"]] = [self.week, news["size"]]
            target = f" on {news['target']}" if news["target"] else ""
            self.chat("operations", f"News: a {news['kind']} shock of {news['size']:.0%}{target}.", self.ids("news"))
        for part, (since, _) in list(scarce.items()):
            orders = [order for order in self.rows("orders") if self._uses(order["product"], part)]
            if self.week - since >= _SHORTAGE_WEEKS and all(order["due_at"] >= self.week - 1 for order in orders):
                del scarce[part]

    def _uses(self, product: str, part: str) -> bool:
        return part in self.products[product]["components"] or (not part and bool(self.products[product]["components"]))

    def hear(self) -> None:
        for message, recall in self.received(Recall):
            if (
                recall.product in self.products
                and (units := self._stock[recall.product]["stock"])
                and self.once("recall", recall.product)
            ):
                item = self.open_item(
                    f"Replace the faulty {recall.product}", f"{recall.rate:.0%} faulty.", message["id"]
                )
                why = f"Quality finds {recall.rate:.0%} of it faulty."
                self.decide(
                    "dispose_stock", why, [message["id"], *self.ids("stock")], item, product=recall.product, units=units
                )
                self.memory["recalled"].append(recall.product)
                answer = (
                    f"That is all {units} that we have, and we will be out until new stock lands. "
                    "I have asked to write them off."
                )
                self.desk.reply(message["id"], answer, cites=self.ids("stock"))

    def work(self) -> None:
        allowance = self.latest(Allowance)
        if allowance is None and self.memory.setdefault("since", self.week) == self.week:
            return  # Finance's first note may be on its way.
        funds = (
            math.inf if allowance is None else allowance.cents - sum(order["cents"] for order in self.memory["placed"])
        )
        for name in sorted(self.products, key=lambda name: self._on_hand(name) / self.memory["rates"][name]):
            if self.once("order", name, str(name in self.memory["recalled"])):
                funds -= self._replenish(name, funds)
            if self._stock[name]["stock"] and name not in self.memory["recalled"]:
                self.close_item(f"Replace the faulty {name}", f"{self._stock[name]['stock']} are on the shelf.")
        self._try_suppliers(funds)
        self._warn()

    def _on_hand(self, product: str) -> int:
        return 0 if product in self.memory["recalled"] else int(self._stock[product]["stock"])

    def _true_cost(self, product: str, supplier: str) -> float:
        """A unit's, with its defects and the stock that its lead time and minimum make us hold."""
        quote, heard = self._quotes[product, supplier], self.latest(DefectRates)
        first = self._quotes[product, next(iter(self.handbook["suppliers"]))]
        untried = _USUAL_DEFECTS if quote["unit_cents"] >= first["unit_cents"] else math.inf
        if math.isinf(rate := heard.rates.get(supplier, untried) if heard else untried):
            return math.inf
        inspected = self.terms["inspection"] + rate * (HARM - self.terms["inspection_catch"] * (HARM - 1))
        held = _SAFETY_A_LEAD_WEEK * self._lead(supplier) + quote["least_units"] / self.memory["rates"][product] / 2
        storage = held * self.terms["storage"] * self.products[product]["usual_price_cents"]
        return float(quote["unit_cents"] * (1 + min(HARM * rate, inspected) / max(1 - rate, 0.1)) + storage)

    def _lead(self, supplier: str) -> int:
        return int(self.handbook["suppliers"][supplier]["lead_weeks"])

    def _replenish(self, product: str, funds: float) -> float:
        """Order from the cheapest supplier, and from faster ones only what cannot wait for it. Returns the cost."""
        ladder, spent, rate = list[str](), 0.0, self.memory["rates"][product]
        costs = {supplier: self._true_cost(product, supplier) for supplier in self.handbook["suppliers"]}
        costs[next(iter(costs))] *= 1 - _WORTH_SWITCHING
        for supplier in sorted(costs, key=lambda each: (self._lead(each), costs[each])):
            if costs[supplier] < (costs[ladder[-1]] if ladder else math.inf):
                ladder.append(supplier)
        for supplier in ladder:
            lead, main, quote = self._lead(supplier), supplier == ladder[-1], self._quotes[product, supplier]
            weeks = lead + (_SAFETY_WEEKS + _SAFETY_A_LEAD_WEEK * lead) * (1 if main else _STOPGAP)
            coming = sum(
                order["units"]
                for order in self._orders[product]
                if main or order["supplier"] == supplier or self.week - 2 < order["due_at"] < self.week + weeks - 1
            )
            if (gap := weeks * rate - self._on_hand(product) - coming) <= 0:
                continue
            units = min(
                max(math.ceil(gap), quote["least_units"]), int(min((funds - spent) / quote["unit_cents"], 1e12))
            )
            if units >= quote["least_units"]:
                position = f"{self._on_hand(product)} in stock and {coming} on the way, at {rate:.0f} a week"
                choice = (
                    "is the cheapest once defects are counted"
                    if main
                    else f"costs more, but {ladder[-1]} would be too late"
                )
                spent += self._order(
                    product,
                    supplier,
                    units,
                    f"{position}. {supplier} {choice}: {money(quote['unit_cents'])} each in {counted(lead, 'week')}.",
                )
        return spent

    def _order(self, product: str, supplier: str, units: int, why: str) -> float:
        cites = self.ids("stock", "orders", "quotes", "allowance", "defect_rates")
        if "refused" in self.decide("place_order", why, cites, product=product, supplier=supplier, units=units):
            return 0
        cents = units * self._quotes[product, supplier]["unit_cents"]
        order = {"product": product, "supplier": supplier, "units": units, "due_at": self.week + self._lead(supplier)}
        self._orders[product].append(order)
        self.memory["placed"].append(order | {"cents": cents})
        return float(cents)

    def _try_suppliers(self, funds: float) -> None:
        """A cheaper supplier gets small orders first. That is worth it only if quality reports on them."""
        tried = self.memory.setdefault("tried", [])
        for supplier in self.handbook["suppliers"] if self.latest(DefectRates) else ():
            lots = {
                name: self._quotes[name, supplier]
                for name in self.products
                if math.isinf(self._true_cost(name, supplier))
            }
            costs = {name: quote["least_units"] * quote["unit_cents"] for name, quote in lots.items()}
            chosen = sorted(costs, key=costs.__getitem__)[:_TRIAL_LOTS]
            if supplier in tried or not chosen or sum(costs[name] for name in chosen) > funds / 4:
                continue
            tried.append(supplier)
            for name in chosen:
                self._order(name, supplier, lots[name]["least_units"], f"A trial lot, to measure {supplier}'s defects.")
            quotes = listed(f"{money(lots[name]['unit_cents'])} for {name}" for name in chosen)
            body = (
                f"{supplier} undercuts our usual supplier, at {quotes}. I would like to move more to them, "
                "and have ordered a trial lot of each."
            )
            self.email(["quality"], f"Trying {supplier}", body, Trial(supplier=supplier), self.ids("quotes"))

    def _wait(self, product: str) -> float:
        """Weeks of sales that the shelf must cover before the next delivery."""
        held_up = max(
            (size for part, (_, size) in self.memory["scarce"].items() if self._uses(product, part)), default=0
        )
        delay = min(held_up / max(1 - held_up, 0.01), _LONGEST_WAIT)
        dues = [order["due_at"] - self.week for order in self._orders[product]]
        return float(
            max(min(dues, default=min(map(self._lead, self.handbook["suppliers"]))), 0)
            + delay
            + (min(dues, default=0) < 0)
        )

    def _warn(self) -> None:
        before, short = self.memory.get("short", {}), {}
        for name in self.products:
            demand = self.memory["rates"][name] * self._wait(name)
            if self._on_hand(name) < _SHORT * demand:
                short[name] = round(self._on_hand(name) / demand, 1)
        if short == before:
            return
        self.memory["short"] = short
        table = lines(
            f"{name}: {self._on_hand(name)} left at {self.memory['rates'][name]:.0f} a week, "
            f"and the next delivery is about {counted(self._wait(name), 'week')} off"
            for name in short
        )
        well = (
            f"{listed(back)}: supply is back to normal."
            if (back := [name for name in before if name not in short])
            else ""
        )
        body = "\n".join(filter(None, (f"Please hold back demand for these:\n{table}" * bool(short), well)))
        subject = f"Running short: {listed(short, 3)}" if short else "Stock is back to normal"
        self.email(["listing", "advertising"], subject, body, Shortages(served=short), self.ids("stock", "orders"))

    def status(self) -> str:
        cover = {name: row["stock"] / self.memory["rates"][name] for name, row in self._stock.items()}
        least, late = (
            min(cover, key=cover.__getitem__),
            sum(order["due_at"] < self.week for order in self.rows("orders")),
        )
        return (
            f"The thinnest cover is {least}, at {cover[least]:.1f} weeks. "
            f"We have {counted(len(self.rows('orders')), 'order')} open, {late} of them late."
        )
