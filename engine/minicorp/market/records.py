"""What a week leaves on record. All of it is the company's to know, from the week `known_at` on.

Every row has `occurred_at`, the week in which the thing happened, and `known_at`, the first week for which a decision
can take it into account. So whoever decides for week `w` may see just the rows with ``known_at <= w``.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pyarrow as pa

FORMAT = "simgen.company_run/1"

TABLES = {
    "sales": "product:string category:string price_cents list_price_cents promoted:bool feature:double in_stock:bool "
    "units orders repeat_orders revenue_cents cost_cents impressions clicks ad_impressions ad_clicks ad_orders "
    "ad_revenue_cents ad_spend_cents stock rating:double reviews:double category_rank",
    "rivals": "rival:string category:string price_cents in_stock:bool rating:double reviews:double category_rank",
    "returns": "product:string units broken refund_cents",
    "reviews": "product:string stars count",
    "claims": "claim product:string amount_cents evidence:double",
    "claim_outcomes": "claim outcome:string paid_cents",
    "orders": "order product:string supplier:string units cost_cents due_at",
    "deliveries": "order product:string supplier:string units rejected weeks_late",
    "stock_moves": "product:string reason:string units",
    "journal": "debit:string credit:string amount_cents",
    "accounts": "account:string balance_cents",
    "actions": "kind:string action:string accepted:bool reason:string",
    "news": "kind:string target:string size:double",
}
"""Each table's columns after ``world``, ``occurred_at`` and ``known_at``. One with no type is a 64-bit integer."""


class Records:
    """The rows of one week."""

    def __init__(self, week: int) -> None:
        self.week = week
        self._batches: dict[str, list[dict[str, Any]]] = {}

    def add(self, table: str, **columns: Any) -> None:
        """Add a row, or many: each value is one for all rows, or an array that nothing will write to again."""
        self._batches.setdefault(table, []).append({"occurred_at": self.week, "known_at": self.week + 1} | columns)

    @property
    def refusals(self) -> list[str]:
        """The reason for each action that was refused."""
        return [row["reason"] for row in self._batches.get("actions", ()) if not row["accepted"]]

    def rows(self, table: str) -> list[dict[str, Any]]:
        columns = gather([self], table)
        return [
            dict(zip(columns, row, strict=True)) for row in zip(*(c.tolist() for c in columns.values()), strict=True)
        ]


def gather(weeks: Iterable[Records], table: str) -> dict[str, np.ndarray]:
    """One table's columns over several weeks."""
    names = list(column_types(table))
    batches = [
        np.broadcast_arrays(*(np.atleast_1d(batch[name]) for name in names))
        for week in weeks
        for batch in week._batches.get(table, ())
    ]
    return {name: np.concatenate([batch[n] for batch in batches] or [np.zeros(0)]) for n, name in enumerate(names)}


def to_arrow(weeks: Iterable[Records], table: str, world: int = 0) -> "pa.Table":
    import pyarrow as pa

    columns = gather(weeks, table)
    columns = {"world": np.full(len(columns["known_at"]), world)} | columns
    types = {"world": "int64"} | column_types(table)
    schema = pa.schema([(name, pa.type_for_alias(kind)) for name, kind in types.items()], {"format": FORMAT})
    return pa.table({name: column if len(column) else [] for name, column in columns.items()}, schema)


def column_types(table: str) -> dict[str, str]:
    """Arrow's name for the type of each."""
    columns = (column.partition(":") for column in f"occurred_at known_at {TABLES[table]}".split())
    return {name: kind or "int64" for name, _, kind in columns}
