"""The page of ``simgen fork``."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simgen.reports import fork_wording
from simgen.reports.charts import Chart, Points, line_chart
from simgen.reports.media import Clip, clips
from simgen.reports.page import render, sentence
from simgen.studies.fork.effects import is_clear
from simgen.studies.fork.showcase import MAX_ARMS, Shown
from simgen.studies.fork.study import Study

MAX_ROWS = 300


def fork_report(summary: Mapping[str, Any], study: Study, shown: Sequence[Shown], root: Path) -> str:
    credit = summary["credit"]
    rows = summary["arms"]
    if len(rows) > MAX_ROWS:
        rows = sorted(rows, key=lambda row: -abs(row["effect"]))[:MAX_ROWS]
    return render(
        "fork",
        summary=summary,
        metric=study.metric,
        words=fork_wording,
        as_json=lambda value: json.dumps(value, ensure_ascii=False),
        rows=_with_bars(rows, study),
        most=_with_bars(credit["most"], study) if credit else [],
        sweep_charts=_sweep_charts(summary, study) if credit else [],
        shown=shown,
        charts=_trajectory_charts(study, shown),
        cameras=_cameras(summary["videos"], shown, root),
    )


def _with_bars(rows: Sequence[Mapping[str, Any]], study: Study) -> list[dict[str, Any]]:
    """Each row with its effect, its interval and 0 as percentages of one scale, and whether it is good or bad."""
    ends = [0.0, *(row[key] for row in rows for key in ("effect", "low", "high") if row[key] is not None)]
    low, high = (min(ends), max(ends)) if any(ends) else (-1.0, 1.0)
    result = []
    for row in rows:
        values = {key: row["effect"] if row[key] is None else row[key] for key in ("effect", "low", "high")}
        bar = {key: round(3 + 94 * (value - low) / (high - low), 2) for key, value in (values | {"zero": 0}).items()}
        gain = study.metric.sign * row["effect"] if is_clear(dict(row)) else 0
        result.append({**row, "bar": bar, "tone": "good" if gain > 0 else "bad" if gain < 0 else ""})
    return result


def _sweep_charts(summary: Mapping[str, Any], study: Study) -> list[Chart]:
    by_name, by_moment = defaultdict(list), defaultdict(list)
    for row in summary["arms"]:
        by_name[row["name"]].append(row)
        by_moment[row["at"]].append(row["effect"])
    label, meaning = f"{summary['unit']} of the fork", study.metric.meaning

    def along(rows: Sequence[Mapping[str, Any]], key: str) -> Points:
        return [row["at"] for row in rows], [row[key] for row in rows]

    if len(by_name) > MAX_ARMS or any(len(rows) < len(by_moment) for rows in by_name.values()):
        moments, effects = list(by_moment), by_moment.values()  # Each moment has arms of its own.
        ends = {"highest": (moments, list(map(max, effects))), "lowest": (moments, list(map(min, effects)))}
        return [line_chart(f"Effects on {meaning}", label, ends)]
    series = {name: along(rows, "mean") for name, rows in by_name.items()}
    return [line_chart(sentence(meaning), label, {"with no change": along(summary["unchanged"], "mean")} | series)]


def _trajectory_charts(study: Study, shown: Sequence[Shown]) -> list[Chart]:
    """A branch that has ended stays at its last value, so that the mean is always over all of them."""
    at, series = shown[0].entries[0].result.at, defaultdict[str, dict[str, Points]](dict)
    for arm in shown:
        curves = [study.source.curves(entry.trajectory) for entry in arm.entries]
        length = max(entry.result.length for entry in arm.entries)
        for title in curves[0]:
            padded = [np.pad(each[title], (0, length - len(each[title])), "edge") for each in curves]
            series[title][arm.label] = at + np.arange(length), np.mean(padded, axis=0)
    charts = [line_chart(title, study.source.UNIT, lines) for title, lines in series.items()]
    if len(shown) > 1:  # An effect is often too small to see beside the level.
        title, lines = next(iter(series.items()))
        times, _ = max(lines.values(), key=lambda points: len(points[0]))
        filled = {name: np.pad(values, (0, len(times) - len(values)), "edge") for name, (_, values) in lines.items()}
        gaps = {name: (times, values - filled[shown[0].label]) for name, values in filled.items()}
        charts.insert(0, line_chart(f"{title}, less the unchanged arm's", study.source.UNIT, gaps))
    return charts


def _cameras(videos: Sequence[Mapping[str, Any]], shown: Sequence[Shown], root: Path) -> dict[str, list[Clip]]:
    """By camera, a clip of each arm, labelled with how it ends. Where they do not all fit in a page, the first few."""
    labels = {arm.entries[0].number: f"{arm.label}: {arm.entries[0].result.outcome.replace('_', ' ')}" for arm in shown}
    order = list(dict.fromkeys(video["camera"] for video in videos))
    videos = sorted(videos, key=lambda video: order.index(video["camera"]))
    made = clips({labels[video["branch"]]: root / video["file"]} for video in videos)
    cameras = defaultdict(list)
    for video, (clip,) in zip(videos, made, strict=False):
        cameras[video["camera"]].append(clip)
    return cameras
