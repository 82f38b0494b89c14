"""What came after a decision. It is before and after, not cause and effect: `simgen fork` measures that."""

from collections.abc import Mapping
from typing import Any

from simgen.minicorp.firm.archive import Archive
from simgen.minicorp.market import ledger

WEEKS = 4  # on each side


class Results:
    """For decisions that took effect `WEEKS` weeks before the archive's end, in week `week`."""

    def __init__(self, archive: Archive, week: int) -> None:
        self._sides: dict[str | None, dict[str, dict[str, int]]] = {}
        self._weeks = {"before": min(week, WEEKS), "after": WEEKS}
        for row in archive.rows("sales", 2 * WEEKS):
            figures = {name: row[name] for name in ("units", "revenue_cents", "ad_spend_cents")}
            self._add(row["product"], row["occurred_at"] >= week, figures | {"weeks_sold_out": not row["in_stock"]})
        for row in archive.rows("journal", 2 * WEEKS):
            gain = row["amount_cents"] * ((row["credit"] in ledger.RESULTS) - (row["debit"] in ledger.RESULTS))
            self._add(None, row["occurred_at"] >= week, {"profit_cents": gain})

    def of(self, action: Mapping[str, Any]) -> dict[str, Any]:
        """Totals for its product, if it has one, and the company's profit."""
        parts = [self._sides.get(action.get("product"), {}), self._sides.get(None, {})]
        return {
            side: {"weeks": weeks} | parts[0].get(side, {}) | parts[1].get(side, {})
            for side, weeks in self._weeks.items()
        }

    def _add(self, product: str | None, after: bool, figures: Mapping[str, int]) -> None:
        totals = self._sides.setdefault(product, {}).setdefault("after" if after else "before", {})
        for name, value in figures.items():
            totals[name] = totals.get(name, 0) + value
