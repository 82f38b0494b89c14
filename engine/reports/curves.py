"""Several training runs' checks in one picture, with a panel for each task and a colour for each teacher.

python -m simgen.reports.curves curves.svg runs/train/*
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from simgen.core import atomic
from simgen.reports.charts import Points, line_chart
from simgen.reports.page import render


def curves_picture(folders: Iterable[Path]) -> str:
    """As SVG. Each folder is the `out` of PPO on a robot's task."""
    panels: dict[str, dict[str, Points]] = defaultdict(dict)
    for folder in folders:
        run = json.loads((folder / "summary.json").read_bytes())
        points = [each["steps"] for each in run["checks"]], [100 * each["success_rate"] for each in run["checks"]]
        panels[run["trained_on"]][f"{run['teacher']} {folder}"] = points
    return render("curves", charts=[line_chart(title, "steps", lines) for title, lines in panels.items()])


if __name__ == "__main__":
    atomic.write_text(sys.argv[1], curves_picture(map(Path, sys.argv[2:])))
