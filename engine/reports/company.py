"""The reports of the company commands."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from simgen.minicorp.market import ledger
from simgen.reports.charts import Chart, line_chart
from simgen.reports.page import render

_MOST_LINES = 8  # products in a chart
_MOST_ROWS = 100  # in a table
_BAND = (0.2, 0.8)  # of a check's track that its band takes up


def run_report(summary: Mapping[str, Any], root: Path) -> str:
    sales, accounts, rivals, news, actions = (
        _first_world(root / summary["tables"][name]) for name in ("sales", "accounts", "rivals", "news", "actions")
    )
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
        actions=len(actions["accepted"]),
        refusals=actions["reason"][~actions["accepted"]].tolist(),
        most_rows=_MOST_ROWS,
    )


def _first_world(path: Path) -> dict[str, np.ndarray]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    file, batches = pq.ParquetFile(path), []
    for batch in file.iter_batches():
        count = int(np.searchsorted(batch["world"].to_numpy(), 1))
        batches.append(batch[:count])
        if count < len(batch):
            break
    table = pa.Table.from_batches(batches, file.schema_arrow)
    return {name: table[name].to_numpy() for name in table.column_names}


def _rival_prices(rivals: Mapping[str, np.ndarray]) -> Chart:
    lines = {}
    for category in np.unique(rivals["category"])[:_MOST_LINES]:
        rows = rivals["category"] == category
        weeks, week = np.unique(rivals["occurred_at"][rows], return_inverse=True)
        lines[category] = weeks, np.bincount(week, rivals["price_cents"][rows]) / np.bincount(week) / 100
    return line_chart("Rivals' mean price", "week", lines)


def fidelity_report(summary: Mapping[str, Any], root: Path) -> str:
    def place(check: Mapping[str, Any], value: float) -> float:
        along = _BAND[0] + (_BAND[1] - _BAND[0]) * (value - check["low"]) / (check["high"] - check["low"])
        return round(100 * min(max(along, 0), 1), 1)

    return render("company_fidelity", summary=summary, place=place)


def audit_report(summary: Mapping[str, Any], root: Path) -> str:
    from simgen.studies.market import audit, pairing, pumps

    return render("company_audit", summary=summary, tables=audit.tables(summary), margin=pumps.MARGIN, pairing=pairing)


def fit_report(summary: Mapping[str, Any]) -> str:
    sides = {"the data": summary["match"]["data"], "the market": summary["match"]["market"]}
    weekly = {name: (np.arange(summary["weeks"]), side["weekly_units"]) for name, side in sides.items()}
    ranked = {name: tuple(np.array(side["revenue_by_rank"]).T) for name, side in sides.items()}
    charts = [
        line_chart("Units a week", f"weeks from {summary['first_week']}", weekly),
        line_chart("Revenue against rank", "a product's rank", ranked, log=True),
    ]
    return render("company_fit", summary=summary, charts=charts, most_rows=_MOST_ROWS)
