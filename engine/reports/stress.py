"""The report of an evaluation on worn arms: the table, severity curves, adaptation, and traces of the motion."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simgen.reports.charts import Chart, Points, line_chart
from simgen.reports.media import clips
from simgen.reports.page import render
from simgen.scenes.room import FRONT_CAMERA
from simgen.tasks.refinement.trials import CAUSES
from simgen.world.blueprint import CONTROL_HZ

Entry = Mapping[str, Any]

TRACE_STEPS = 6 * CONTROL_HZ
_HEIGHTS = slice(2, None, 6)  # the axis, of each arm's six


def stress_report(summary: Entry, traces: Sequence[tuple[Entry, np.ndarray]], root: Path) -> str:
    """Each of `traces` has its stress and method, and the expected and executed motion by step."""
    several = len({each["policy"] for each in summary["benchmark"]}) > 1

    def label(entry: Entry) -> str:
        return f"{entry['policy']}, {entry['method']}" if several else str(entry["method"])

    def series(entries: Iterable[Entry], x: Callable[[Entry], float], y: str) -> dict[str, Points]:
        lines: dict[str, list[tuple[float, float]]] = {}
        for entry in entries:
            lines.setdefault(label(entry), []).append((x(entry), 100 * entry[y]))
        return {name: ([x for x, _ in points], [y for _, y in points]) for name, points in lines.items()}

    scenarios, points = list(summary["benchmark"][0]["scenarios"]), summary["severity_curves"]
    curves = [
        line_chart(
            f"{stress}: % solved",
            "Severity, %",
            series(
                (each for each in points if each["stress"] == stress),
                lambda each: 100 * each["severity"],
                "success_rate",
            ),
        )
        for stress in scenarios
    ]
    adaptation = [
        line_chart(
            title, "Episode of a deployment", series(summary["adaptation"], lambda each: each["episode"] + 1, key)
        )
        for title, key in (("% solved", "success_rate"), ("Tracking error, % of a full step", "tracking_error"))
    ]
    films = clips({FRONT_CAMERA: root / video["file"]} for video in summary["videos"])
    return render(
        "stress",
        summary=summary,
        label=label,
        scenarios=scenarios,
        curves=curves,
        adaptation=adaptation,
        traces=[_trace(entry, motions, summary["action_mode"].startswith("joint")) for entry, motions in traces],
        films=list(zip(summary["videos"], films, strict=False)),
        causes=CAUSES,
    )


def _trace(entry: Entry, motions: np.ndarray, in_joints: bool) -> Chart:
    """For the joint that is asked to move most, or along the height of the tool that is, on which weight tells too."""
    expected, executed = motions[:TRACE_STEPS].transpose(1, 2, 0)
    axis = max(range(len(expected))[slice(None) if in_joints else _HEIGHTS], key=lambda n: np.abs(expected[n]).sum())
    name, steps = f"joint {axis + 1}" if in_joints else "height", np.arange(expected.shape[1])
    lines = {"commanded": (steps, 100 * expected[axis]), "executed": (steps, 100 * executed[axis])}
    return line_chart(f"{entry['stress']}, {entry['method']}: {name}", "Step", lines)
