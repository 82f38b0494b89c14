"""The report of ``simgen evaluate``."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simgen.reports.charts import line_chart
from simgen.reports.media import clips
from simgen.reports.page import render
from simgen.scenes.room import FRONT_CAMERA
from simgen.tasks.refinement.trials import CAUSES


def evaluate_report(summary: Mapping[str, Any], root: Path) -> str:
    films = clips({FRONT_CAMERA: root / video["file"]} for video in summary["videos"])
    return render("evaluate", summary=summary, films=list(zip(summary["videos"], films, strict=False)), causes=CAUSES)


def company_report(summary: Mapping[str, Any]) -> str:
    def weekly(values: list[float]) -> tuple[range, list[float]]:
        return range(1, len(values) + 1), values

    results = summary["results"]
    charts = [
        line_chart(lever.capitalize(), "week", {each["policy"]: weekly(each["levers"][lever]) for each in results})
        for lever in results[0]["levers"]
    ]
    return render("evaluate_company", summary=summary, charts=charts)
