"""Advertising bids what a click is worth within the memo's horizon, tests higher bids, and stops for short stock."""

import math
from typing import Any

from simgen.minicorp.firm.playbooks.notices import MOST, AdChallenge, AdCut, AdDefence
from simgen.minicorp.firm.playbooks.playbook import Row
from simgen.minicorp.firm.playbooks.selling import Selling
from simgen.minicorp.firm.playbooks.words import counted, listed, money

TEST = "Test a higher bid on "  # begins the title of each test's work item

# Later sales, through rank, reviews and habit, for each that is credited to an ad, and how fast they come. Published
# long-run effects of advertising are 1.3 to 3 times the short-run ones.
_CARRY_OVER, _CARRY_WEEKS = 0.7, 16
_USUAL_CONVERSION, _CLICKS_TO_LEARN = 0.1, 400  # What is assumed of a click, and how many clicks that is worth.
_FADING = 0.98  # of past clicks' weight, each week
_BUDGET = 0.08  # of a product's opening sales: a cap on mistakes, which an ordinary week does not reach
_TEST_RAISE, _TEST_KEPT = 1.35, 1.1  # times the bid: during a test, and after one that paid
_LONGEST_TEST, _SHORTEST_TEST = 8, 1  # weeks
_TESTS_AT_ONCE = 2
_MENU_COST, _TAIL_MENU_COST = 0.08, 0.5  # A smaller change of bid is not worth making, on a leading product or another.


class Advertising(Selling):
    READS = ("advertising",)

    @property
    def _lift(self) -> float:
        """What a credited sale is worth within the horizon, in sales."""
        return 1 + _CARRY_OVER * (1 - math.exp(-self.handbook["horizon_weeks"] / _CARRY_WEEKS))

    def learn(self) -> None:
        files = self.memory.setdefault("files", {})
        for name, row in self.by_product("advertising").items():
            file = files.setdefault(
                name,
                {"clicks": 0, "units": 0, "boost": 1.0, "usual": [row["clicks"], row["spend_cents"]], "tested": -1000},
            )
            if name not in self.served:
                file["clicks"], file["units"] = (
                    round(_FADING * file[key] + row[key], 2) for key in ("clicks", "units")
                )
            if "test" in file:
                self._follow_test(name, row, file)
            elif name not in self.served:
                file["usual"] = [
                    round(0.75 * old + 0.25 * new, 2)
                    for old, new in zip(file["usual"], (row["clicks"], row["spend_cents"]), strict=True)
                ]
            if row["feature"]:
                why = (
                    f"A feature costs {self.terms['feature_cost'] * row['feature']:.0%} of its sales, "
                    "which is more than I can show that it brings."
                )
                self.decide("feature", why, self.ids("advertising", "margins"), product=name, share=0.0)
        self.memory["conversion"] = (sum(f["units"] for f in files.values()) + _USUAL_CONVERSION * _CLICKS_TO_LEARN) / (
            sum(f["clicks"] for f in files.values()) + _CLICKS_TO_LEARN
        )
        self._start_test()

    def _conversion(self, name: str) -> float:
        file, usual = self.memory["files"][name], self.memory.get("conversion", _USUAL_CONVERSION)
        return float((file["units"] + usual * _CLICKS_TO_LEARN) / (file["clicks"] + _CLICKS_TO_LEARN))

    def _click_value(self, name: str, row: Row) -> float:
        return self._lift * self._conversion(name) * max(self.margin(name, row["price_cents"]), 0)

    def _start_test(self) -> None:
        """What a test teaches pays until the horizon, so a longer one is worth more tests and more patience."""
        files, horizon = self.memory["files"], self.handbook["horizon_weeks"]
        free = [
            name
            for name, file in files.items()
            if name in self.leading and "test" not in file and name not in self.served
        ]
        if self.week < 2 or not free or sum("test" in file for file in files.values()) >= _TESTS_AT_ONCE:
            return
        if self.due("test", max(round(104 / horizon), 4)):
            name = min(free, key=lambda each: (files[each]["tested"], files[each]["clicks"]))
            files[name] |= {"test": {"weeks": 0, "clicks": 0, "units": 0, "spend": 0}, "tested": self.week}
            self.open_item(
                TEST + name, f"It gets {files[name]['usual'][0]:.0f} clicks a week now.", self.ids("advertising")[0]
            )

    def _follow_test(self, name: str, row: Row, file: dict[str, Any]) -> None:
        test, (clicks, spend) = file["test"], file["usual"]
        for key, value in (("weeks", 1), ("clicks", row["clicks"] - clicks), ("spend", row["spend_cents"] - spend)):
            test[key] = round(test[key] + value, 2)
        worth = test["clicks"] * self._click_value(name, row)
        patience = min(max(self.handbook["horizon_weeks"] // 4, _SHORTEST_TEST), _LONGEST_TEST)
        if test["weeks"] < (_LONGEST_TEST if worth >= test["spend"] else patience) and name not in self.served:
            return
        del file["test"]
        paid = worth > test["spend"] and test["clicks"] > 0 and name not in self.served
        file["boost"] = round(min(file["boost"] * _TEST_KEPT, _TEST_RAISE) if paid else 1 + (file["boost"] - 1) / 2, 3)
        result = (
            f"In {counted(test['weeks'], 'week')} it bought {test['clicks']:+.0f} clicks for {money(test['spend'])}, "
            f"and they are worth {money(worth)}."
        )
        verdict = "I am keeping part of the rise." if paid else "I am going back to the old bid."
        self.close_item(TEST + name, f"{result} {verdict}")
        self.chat("commerce", f"The bid test on {name} is over. {result} {verdict}", self.ids("advertising"))

    def hear(self) -> None:
        for message, challenge in self.received(AdChallenge):
            worth, horizon = round(self._lift * challenge.earned_cents), self.handbook["horizon_weeks"]
            stand = "I disagree." if worth >= challenge.spend_cents else "You have a point, but not the whole of one."
            answer = (
                f"{stand} Credited sales leave out the rank, reviews and repeat orders that they bring. Within "
                f"{horizon} weeks I put those at another {self._lift - 1:.0%}, "
                f"which makes {money(worth)} against the {money(challenge.spend_cents)} spent."
            )
            defence = AdDefence(spend_cents=challenge.spend_cents, worth_cents=min(worth, MOST))
            self.desk.reply(
                message["id"], answer, data=defence.model_dump(), cites=[message["id"], *self.ids("advertising")]
            )
        for _, cut in self.received(AdCut):
            for file in self.memory["files"].values():
                file["boost"] = round(max(file["boost"] * (1 - cut.share), 0.1), 3)

    def work(self) -> None:
        if self.waits_for_finance():
            return
        for name, row in self.by_product("advertising").items():
            file, product = self.memory["files"][name], self.products[name]
            bid = round(self._click_value(name, row) * file["boost"] * (_TEST_RAISE if "test" in file else 1))
            budget = round(_BUDGET * product["opening_units"] * product["usual_price_cents"]) + bid
            why = (
                f"A click sells {self._conversion(name):.2f} units that earn "
                f"{money(self.margin(name, row['price_cents']))} each, and later sales add {self._lift - 1:.0%}."
                + (f" I am testing {_TEST_RAISE - 1:.0%} more." if "test" in file else "")
            )
            if name in self.served:
                bid, budget, why = (
                    row["bid_cents"],
                    0,
                    f"Supply chain can meet only {self.served[name]:.0%} of demand, so more clicks are wasted.",
                )
            old_bid, old_budget = (
                file["asked"][1:]
                if file.get("asked", [-1])[0] == self.week
                else (row["bid_cents"], row["budget_cents"])
            )
            menu_cost = _MENU_COST if name in self.leading else _TAIL_MENU_COST
            if abs(bid - old_bid) > menu_cost * old_bid or abs(budget - old_budget) > budget / 2:
                file["asked"] = [self.week, bid, budget]
                cites = self.ids("advertising", "margins", *["shortages"] * (name in self.served))
                self.decide("set_campaign", why, cites, product=name, bid_cents=bid, budget_cents=budget)

    def status(self) -> str:
        spend, clicks, orders = (
            sum(row[key] for row in self.rows("advertising")) for key in ("spend_cents", "clicks", "orders")
        )
        tests = listed(name for name, file in self.memory["files"].items() if "test" in file)
        return f"Last week {money(spend)} bought {counted(clicks, 'click')} and {counted(orders, 'order')}." + (
            f" I am testing a higher bid on {tests}." if tests else ""
        )
