"""Listing keeps products on sale, tests titles and prices, passes on costs, and rations what is short."""

import math
from collections import Counter
from typing import Any

from simgen.minicorp.firm.playbooks.playbook import Row
from simgen.minicorp.firm.playbooks.selling import Selling
from simgen.minicorp.firm.playbooks.words import listed, money

_TITLE_WEEKS = 3  # of each title's test
_TITLE_WORDS = (2, 3)  # how many of the most searched keywords each new title has
_TEST_STEP, _TEST_WEEKS, _REST_WEEKS = 0.06, 8, 22  # A price test goes up and down by this share, in turn.
_ELASTICITY_SPREAD = 0.35  # between products, before any test
_PASS_THROUGH = 0.35  # of a change in the log of the break-even price. Rank that is lost outlasts most shocks.
_FURTHEST = 0.06  # that tests may move the log of a price
_RATIONING, _MOST_RATIONING = 0.2, 1.3  # exponent on the share of demand that can be met, and the most that it adds
_MENU_COST = 0.015  # A smaller change is not worth making.


class Listing(Selling):
    READS = ("sales",)

    def learn(self) -> None:
        rows = self.by_product("sales")
        for name, row in rows.items():
            file = self.memory.setdefault("files", {}).setdefault(
                name, {"arms": [[0, 0, 0], [0, 0, 0]], "titles": [], "next_test": 0}
            )
            fair = row["listed"] and row["in_stock"] and name not in self.served and row["impressions"] > 0
            if fair and (arm := file.pop("arm", None)) is not None:
                counts = (row["orders"], row["impressions"], row["impressions"] * math.log(row["price_cents"]))
                file["arms"][arm] = [a + b for a, b in zip(file["arms"][arm], counts, strict=True)]
            if fair and "title" not in file and name in self.leading:
                self._test_title(name, row, file)
            if not row["listed"] and row["in_stock"]:
                why = (
                    "It is paused with stock on the shelf, nobody has asked me to hold it, "
                    "and its rank decays every week."
                )
                self.decide("set_listed", why, self.ids("sales"), product=name, listed=True)
                self.chat("general", f"{name} was still paused. I am putting it back on sale.", self.ids("sales"))
        searches = self.memory.setdefault("searches", [])
        searches[:] = [*searches[-8:], [sum(row[key] for row in rows.values()) for key in ("impressions", "orders")]]

    def _test_title(self, name: str, row: Row, file: dict[str, Any]) -> None:
        """Each title gets some weeks. Clicks an impression are the measure, which the season leaves alone."""
        tried, title = file["titles"], f"Find a better title for {name}"
        if not tried:
            self.open_item(title, f"It is now {row['title']!r}.", self.ids("sales")[0])
        if not tried or tried[-1]["title"] != row["title"]:
            tried.append({"title": row["title"], "weeks": 0, "clicks": 0, "impressions": 0})
        for key, value in (("weeks", 1), ("clicks", row["clicks"]), ("impressions", row["impressions"])):
            tried[-1][key] += value
        if tried[-1]["weeks"] < _TITLE_WEEKS:
            return
        if untried := [each for each in self._titles(name) if each not in [one["title"] for one in tried]]:
            why = (
                f"A {_TITLE_WEEKS}-week test of the most searched words. "
                f"{row['title']!r} draws {tried[-1]['clicks'] / tried[-1]['impressions']:.1%} of impressions."
            )
            self.decide("edit_listing", why, self.ids("sales"), self.item(title), product=name, title=untried[0])
            return
        file["title"] = max(tried, key=lambda each: each["clicks"] / each["impressions"])["title"]
        file["next_test"] = self.week + 1
        result = (
            "Clicks an impression: "
            + listed(f"{each['title']!r} {each['clicks'] / each['impressions']:.2%}" for each in tried)
            + "."
        )
        if file["title"] != row["title"]:
            self.decide("edit_listing", result, self.ids("sales"), self.item(title), product=name, title=file["title"])
        self.close_item(title, f"{result} I am keeping the best.")
        tried.clear()

    def _titles(self, name: str) -> list[str]:
        category = self.products[name]["category"]
        tool, volumes = self.handbook["categories"][category], Counter[str]()
        for place, search in enumerate(tool["searches"], start=1):
            volumes.update({word: 1 / place for word in tool["keywords"] if word.casefold() in search.split()})
        best = [word for word, _ in volumes.most_common()]
        return [" ".join([*best[:count], category]).capitalize()[:200] for count in _TITLE_WORDS if len(best) >= count]

    def _measured(self, name: str) -> tuple[float, float]:
        """The elasticity that its tests show, as a positive number, and that figure's precision."""
        (low, low_seen, low_logs), (high, high_seen, high_logs) = self.memory["files"][name]["arms"]
        if not (low and high) or (step := high_logs / high_seen - low_logs / low_seen) < _TEST_STEP:
            return 0.0, 0.0
        return math.log(low / low_seen / (high / high_seen)) / step, step**2 / (1 / low + 1 / high)

    def work(self) -> None:
        if self.waits_for_finance():
            return
        measured = {name: self._measured(name) for name in self.products}
        # A test misses what rank adds later, which is much the same for all. So each is compared with the range.
        typical = sum(value * weight for value, weight in measured.values()) / max(
            sum(w for _, w in measured.values()), 1e-9
        )
        for name, row in self.by_product("sales").items():
            value, weight = measured[name]
            keener = (value - typical) * weight / (weight + _ELASTICITY_SPREAD**-2)
            self._set_price(
                name,
                row,
                keener,
                f"Tests put its elasticity at {value:.1f}, against {typical:.1f} for the range." if weight else "",
            )

    def _set_price(self, name: str, row: Row, keener: float, tests: str) -> None:
        file, usual, floor = self.memory["files"][name], self.products[name]["usual_price_cents"], self.break_even(name)
        first = file.setdefault("first_floor", floor) if self.knows_margin(name) else floor
        # The usual price is taken to have been the best one at the first costs, which implies an elasticity.
        elasticity = usual / max(usual - first, 0.1 * usual)
        learned = max(-_FURTHEST, min(-keener / max(elasticity * (elasticity - 1), 1), _FURTHEST))
        price = max(usual * (floor / first) ** _PASS_THROUGH * math.exp(learned), 1.05 * floor)
        why = f"It breaks even at {money(floor)}, and rivals ask {money(row['rival_price_cents'])}. {tests}".strip()
        since = self.week - file["next_test"]
        file.pop("arm", None)
        if name in self.served:
            price *= min(max(self.served[name], 0.01) ** -_RATIONING, _MOST_RATIONING) if self.served[name] else 1
            why = f"Supply chain can meet {self.served[name]:.0%} of demand until the next delivery." + (
                " A higher price makes the stock last." if self.served[name] else ""
            )
        elif "title" in file and since >= _TEST_WEEKS:
            file["next_test"] = self.week + _REST_WEEKS
        elif "title" in file and since >= 0:
            file["arm"] = int(since % 4 in (0, 3))  # up, down, down, up: a trend favours neither
            price *= 1 + (_TEST_STEP if file["arm"] else -_TEST_STEP)
            why = (
                f"Week {since + 1} of {_TEST_WEEKS} of a price test, "
                f"{_TEST_STEP:.0%} {'up' if file['arm'] else 'down'}. {why}"
            )
        current = file["asked"][1] if file.get("asked", [-1])[0] == self.week else row["list_price_cents"]
        if abs(price / current - 1) > _MENU_COST and round(price) != current:
            file["asked"] = [self.week, round(price)]
            self.decide(
                "set_price",
                why,
                self.ids("sales", "margins", *["shortages"] * (name in self.served)),
                product=name,
                price_cents=round(price),
            )

    def status(self) -> str:
        *past, (seen, orders) = self.memory["searches"]
        worst = min(self.rows("sales"), key=lambda row: row["rating"])
        rating = f"The lowest rating is {worst['product']}'s {worst['rating']}."
        usual_seen, usual_orders = (sum(week[n] for week in past) for n in (0, 1))
        if not (seen and usual_seen and usual_orders):
            return f"We took {orders} orders last week. {rating}"
        traffic, share = seen * len(past) / usual_seen - 1, orders / seen / (usual_orders / usual_seen) - 1
        verdict = (
            " Fewer people are searching, and we hold our share of them. A price cut would only give away margin."
            if traffic < -0.15 < share
            else ""
        )
        return (
            f"Against recent weeks, impressions are {traffic:+.0%} and orders an impression {share:+.0%}.{verdict} "
            f"{rating}"
        )
