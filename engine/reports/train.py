"""The report of ``simgen train``."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simgen.reports.charts import Chart, Points, line_chart
from simgen.reports.media import clips
from simgen.reports.page import render
from simgen.scenes.room import FRONT_CAMERA

_DETAILS = {
    "loss": "Loss",
    "taught_tasks": "Tasks that still have the teacher",
    "std": "Spread of the exploring actions",
    "value_loss": "The critic's loss",
    "kl": "Change in the policy at each update (KL)",
}


def train_report(summary: Mapping[str, Any], root: Path) -> str:
    films = clips({FRONT_CAMERA: root / video["file"]} for video in summary["videos"])
    shown = list(zip(summary["videos"], films, strict=False))
    return render("train", summary=summary, charts=_charts(summary["checks"], summary["curve"]), films=shown)


def _charts(checks: Sequence[Mapping[str, Any]], curve: Sequence[Mapping[str, Any]]) -> list[Chart]:
    def points(rows: Sequence[Mapping[str, Any]], name: str, factor: float = 1.0) -> Points:
        own = [row for row in rows if name in row]
        return [row["steps"] for row in own], [factor * row[name] for row in own]

    if "profit" in checks[-1]:
        panels = {"Profit": {"in checks": points(checks, "profit")}}
    else:
        success = {"in checks": points(checks, "success_rate", 100), "while exploring": points(curve, "success", 100)}
        panels = {"Success, %": success}
    panels["Return"] = {"in checks": points(checks, "return"), "while exploring": points(curve, "return")}
    panels |= {title: {"in training": points(curve, name)} for name, title in _DETAILS.items()}
    if any(point.get("unstable") for point in curve):
        panels["Episodes cut short as unstable, in each round"] = {"in training": points(curve, "unstable")}
    drawn = {title: {name: xy for name, xy in lines.items() if len(xy[0])} for title, lines in panels.items()}
    return [line_chart(title, "steps", lines) for title, lines in drawn.items() if lines]
