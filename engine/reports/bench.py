"""The report of ``simgen bench``."""

from collections.abc import Mapping
from typing import Any

from simgen.reports.page import render
from simgen.studies.bench.figures import cells


def bench_report(summary: Mapping[str, Any]) -> str:
    figures = summary["figures"]
    return render(
        "bench",
        summary=summary,
        rows=[cells(figure) | {"met": figure["met"], "why_not": figure["not_measured"]} for figure in figures],
        verdicts=[figure["met"] for figure in figures if figure["met"] is not None],
        unmeasured=sum(figure["median"] is None for figure in figures),
    )
