"""What the benchmark reports: each figure's wording and target, and its median and range over the rounds."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Figure:
    """A measured quantity. The targets are the project's own, set for `pick_place` on two cores."""

    label: str
    unit: str
    at_least: float | None = None
    at_most: float | None = None


_STEPS, _SIMULATED = "steps/CPU s", "sim s/CPU s"

FIGURES = {
    "single_steps": Figure("Single env", _STEPS),
    "single_sim_seconds": Figure("Single env", _SIMULATED),
    "vector_steps": Figure("Vector env, one thread", _STEPS),
    "vector_sim_seconds": Figure("Vector env, one thread", _SIMULATED),
    "single_share_of_bare": Figure("Single env against bare mj_step", "%", at_least=80),
    "vector_share_of_bare": Figure("Vector env against bare mj_step", "%", at_least=80),
    "stressed_share": Figure("Single env with all four joint faults against a healthy one", "%", at_least=40),
    "two_threads": Figure("Two threads against one", "times", at_least=1.8),
    "two_separate": Figure("Two separate envs at once against one", "times"),
    "reset": Figure("Reset", "ms", at_most=2),
    "video": Figure("Camera frames at 256 px, encoded", "frames/CPU s", at_least=100),
    # Over 10,000 resets this is 200 bytes each, about one small array.
    "memory_growth": Figure("Memory growth over the resets", "MB", at_most=2),
    "robosuite_steps": Figure("robosuite Lift", _STEPS),
    "single_over_robosuite": Figure("Single env against robosuite, by steps", "times", at_least=25),
    "vector_over_robosuite": Figure("Vector env against robosuite, by steps", "times", at_least=25),
    "fetch_sim_seconds": Figure("FetchPickAndPlace", _SIMULATED),
    "single_over_fetch": Figure("Single env against Fetch, by simulated time", "times", at_least=4),
    "vector_over_fetch": Figure("Vector env against Fetch, by simulated time", "times", at_least=4),
}


def summarize(name: str, samples: Sequence[float], why_not: str | None = None) -> dict[str, Any]:
    """A figure as JSON data. `met` judges the median, and is None without a target or without a measurement."""
    figure = FIGURES[name]
    median = statistics.median(samples) if samples else None
    met = None
    if median is not None and figure.at_least is not None:
        met = median >= figure.at_least
    if median is not None and figure.at_most is not None:
        met = median <= figure.at_most
    return {
        "name": name,
        "label": figure.label,
        "unit": figure.unit,
        "median": median,
        "low": min(samples, default=None),
        "high": max(samples, default=None),
        "samples": list(samples),
        "at_least": figure.at_least,
        "at_most": figure.at_most,
        "met": met,
        "not_measured": why_not,
    }


def cells(figure: dict[str, Any]) -> dict[str, str]:
    """A summarized figure in words, by column, as both the terminal and the report show it."""
    measured, bounds = figure["median"] is not None, (("at_least", ">="), ("at_most", "<="))
    return {
        "figure": figure["label"],
        "median": _number(figure["median"]) if measured else "-",
        "unit": figure["unit"],
        "range": f"{_number(figure['low'])} to {_number(figure['high'])}" if len(figure["samples"]) > 1 else "",
        "target": "".join(f"{sign} {figure[key]:g}" for key, sign in bounds if figure[key] is not None),
        "verdict": {True: "met", False: "MISSED", None: ""}[figure["met"]] if measured else "not measured",
    }


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"
