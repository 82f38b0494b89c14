"""The report of ``simgen flywheel``."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simgen.flywheel.pool import STATUSES
from simgen.reports.charts import Points, line_chart
from simgen.reports.page import render

Row = Mapping[str, Any]


def flywheel_report(summary: Row) -> str:
    rounds = summary["rounds"]

    def line(key: str, factor: float = 1.0) -> Points:
        return [each["round"] for each in rounds], [factor * each[key] for each in rounds]

    proposals = {
        "made": line("proposed"),
        "valid": line("valid"),
        "as first made": line("one_shot"),
        "kept": line("kept"),
    }
    panels: dict[str, dict[str, Points]] = {
        "Held-out success, %": {"solved": line("held_out_success", 100)},
        "The pool's difficulty: environments": {status: line(status) for status in STATUSES},
        "Mean score": {"trained on": line("mean_score"), "held out": line("held_out_score")},
        "Proposals": proposals,
    }
    charts = [line_chart(title, "round", lines) for title, lines in panels.items()]
    return render("flywheel", summary=summary, charts=charts, family=list(_by_descent(summary["library"])))


def _by_descent(library: Sequence[Row]) -> Iterator[tuple[int, Row]]:
    """Each environment with its depth, straight after its parent."""
    children = defaultdict(list)
    for row in library:
        children[row["parent"]].append(row)
    stack = [(0, row) for row in reversed(children[""])]
    while stack:
        depth, row = stack.pop()
        yield depth, row
        stack += [(depth + 1, child) for child in reversed(children[row["name"]])]
