"""The report of ``simgen design``."""

import math
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simgen.reports.page import render
from simgen.tasks.refinement.trials import CAUSES
from simgen.tasks.spec import Task

# Of the pictures in a page of many tasks, as text. Thumbnails come first, and then rounds for as long as it lasts.
MAX_PICTURE_BYTES = 10 * 2**20

Pictures = Mapping[str, Any] | None


def design_report(
    summary: Mapping[str, Any], pictures: Sequence[Pictures], folder: Path, title: str, alone: bool, no_gl: str | None
) -> str:
    """The page of one task, or of many. `folder` holds their files, and `pictures` has each task's, if it has any."""
    shared = {"summary": summary, "causes": CAUSES, "no_gl": no_gl, "spread_text": spread_text}
    entry = summary["tasks"][0]
    if not alone or not entry["file"]:
        rows = list(zip(summary["tasks"], _within_budget(pictures), strict=True))
        return render("design_many", title=title, rows=rows, **shared)
    file = f"{summary['out']}/{entry['file']}"
    return render(
        "design",
        entry=entry,
        task=Task.load(folder / entry["file"]),
        pictures=pictures[0],
        generate=shlex.join(["simgen", "generate", file, "episodes=10"]),
        make=f"import gymnasium as gym, simgen\n\nenv = gym.make('simgen/Task-v0', task={file!r})",
        **shared,
    )


def spread_text(extents: Mapping[str, float] | None) -> str:
    """The extents of x and y, of yaw and of size, as in ``31 x 52 cm, 348°, size 29%``."""
    if extents is None:
        return "-"
    place = f"{100 * extents['x']:.0f} x {100 * extents['y']:.0f} cm"
    return f"{place}, {math.degrees(extents['yaw_arc']):.0f}°, size {extents['scale']:.0%}"


def _within_budget(pictures: Sequence[Pictures]) -> list[Pictures]:
    left = MAX_PICTURE_BYTES
    kept: list[dict[str, Any]] = [{"scene": None, "rounds": None} for _ in pictures]
    for key in ("scene", "rounds"):
        for own, chosen in zip(pictures, kept, strict=True):
            if own and (left := left - len(str(own[key]))) >= 0:
                chosen[key] = own[key]
    return list(kept)
