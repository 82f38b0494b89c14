"""The reports of the company commands, but for that of a run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from simgen.reports.charts import line_chart
from simgen.reports.page import render
from simgen.studies.market import price_cut

_MOST_ROWS = 100  # in a table
_BAND = (0.2, 0.8)  # of a check's track that its band takes up


def bench_report(summary: Mapping[str, Any], root: Path) -> str:
    return render("company_bench", summary=summary)


def compare_report(summary: Mapping[str, Any], root: Path) -> str:
    order = np.argsort(summary["arms"][0]["profits"], kind="stable")
    lines = {arm["name"]: (np.arange(len(order)), np.array(arm["profits"])[order]) for arm in summary["arms"]}
    chart = line_chart("Profit in each world", "worlds, in the order of the first firm's profit", lines)
    return render("company_compare", summary=summary, charts=[chart])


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
    return render("company_fit", summary=summary, charts=charts, most_rows=_MOST_ROWS, price_cut=price_cut)
