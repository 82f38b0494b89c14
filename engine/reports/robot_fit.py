"""The report of ``simgen robot fit``."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from simgen.reports.charts import line_chart
from simgen.reports.page import render
from simgen.studies.servo.fitting import Fit

_CHARTS, _POINTS = 24, 400


def fit_report(summary: Mapping[str, Any], found: Fit) -> str:
    charts = []
    for swing, replay in list(zip(found.swings, found.replays, strict=True))[:_CHARTS]:
        every, error = slice(None, None, 1 + len(replay) // _POINTS), np.abs(replay - swing.position).mean()
        angles = {"logged": swing.position, "replayed": replay, "goal": swing.goal}
        series = {name: ((swing.time - swing.time[0])[every], each[every]) for name, each in angles.items()}
        charts.append(line_chart(f"{swing.log.name}: {1000 * error:.0f} mrad", "Seconds", series))
    return render("robot_fit", summary=summary, charts=charts, more=len(found.swings) - len(charts))
