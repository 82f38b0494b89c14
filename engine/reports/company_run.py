"""The report of ``simgen company run``: the accounts, and the first world's charts and timeline."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simgen.minicorp.firm import entries, outcomes
from simgen.minicorp.firm.wording import described
from simgen.minicorp.market import ledger
from simgen.reports.charts import Chart, line_chart
from simgen.reports.page import render
from simgen.reports.timeline import MOST_DECISIONS, timeline

_MOST_LINES = 8  # products in a chart
_MOST_ROWS = 100  # in a table


def run_report(summary: Mapping[str, Any], root: Path) -> str:
    def table(name: str, until: int = summary["weeks"]) -> pa.Table:
        return pq.read_table(root / summary["tables"][name], filters=[("world", "=", 0), ("occurred_at", "<=", until)])

    sales, accounts, rivals, news = (
        {column: found[column].to_numpy() for column in found.column_names}
        for found in map(table, ("sales", "accounts", "rivals", "news"))
    )
    decided = table("decisions")["occurred_at"].to_pylist()
    until = decided[MOST_DECISIONS] + outcomes.WEEKS if len(decided) > MOST_DECISIONS else summary["weeks"]
    record = {
        name: entries.from_rows(table(name, until).to_pylist(), kind)
        for name, kind in entries.TABLES.items()
        if kind != "turn"
    }
    names, product = np.unique(sales["product"], return_inverse=True)
    totals = {
        key: np.bincount(product, sales[key]) for key in ("units", "revenue_cents", "cost_cents", "ad_spend_cents")
    }
    totals["weeks_out"] = np.bincount(product, ~sales["in_stock"])
    best = np.argsort(-totals["revenue_cents"], kind="stable")
    weeks = np.unique(sales["occurred_at"])

    def by_product(title: str, column: str, scale: float = 1, zero: bool = True) -> Chart:
        lines = {names[n]: (weeks, sales[column][product == n] / scale) for n in best[:_MOST_LINES]}
        return line_chart(title, "week", lines, zero=zero)

    def balance(*of: str) -> np.ndarray:
        return sum((accounts["balance_cents"][accounts["account"] == name] / 100 for name in of), np.zeros(len(weeks)))

    weekly = {"sales": balance("sales"), "profit": balance(*ledger.RESULTS)}
    held = {name: (weeks, abs(balance(name))) for name in ("stock", "receivable", "payable")}
    charts = [
        line_chart("Sales and profit a week", "week", {k: (weeks, -np.diff(v, prepend=0)) for k, v in weekly.items()}),
        line_chart("Balances", "week", {"cash": (weeks, balance("cash"))} | held),
        by_product("Units sold", "units"),
        by_product("Price", "price_cents", 100),
        by_product("Units in stock", "stock"),
        by_product("Rating", "rating", zero=False),
    ]
    if len(rivals["category"]):
        charts += [by_product("Rank in its category", "category_rank"), _rival_prices(rivals)]
    return render(
        "company_run",
        summary=summary,
        charts=charts,
        results=ledger.RESULTS,
        products=[{"name": names[n]} | {key: column[n] for key, column in totals.items()} for n in best[:_MOST_ROWS]],
        product_count=len(names),
        news=list(zip(*(news[key][:_MOST_ROWS] for key in ("occurred_at", "kind", "target", "size")), strict=True)),
        timeline=timeline(record),
        decisions=len(decided),
        described=described,
        most_rows=_MOST_ROWS,
    )


def _rival_prices(rivals: Mapping[str, np.ndarray]) -> Chart:
    lines = {}
    for category in np.unique(rivals["category"])[:_MOST_LINES]:
        rows = rivals["category"] == category
        weeks, week = np.unique(rivals["occurred_at"][rows], return_inverse=True)
        lines[category] = weeks, np.bincount(week, rivals["price_cents"][rows]) / np.bincount(week) / 100
    return line_chart("Rivals' mean price", "week", lines)
