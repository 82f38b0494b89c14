"""Lay out line charts in SVG units. ``templates/charts.html.j2`` draws them."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

WIDTH, HEIGHT = 460.0, 190.0  # inside the axes

_MOST_TICKS = 6

Points = tuple[Sequence[float] | np.ndarray, Sequence[float] | np.ndarray]


class Chart(NamedTuple):
    """`lines` holds each series' SVG points, and `rows` and `columns` each tick's place and label."""

    title: str
    x_label: str
    lines: dict[str, str]
    rows: list[tuple[float, str]]
    columns: list[tuple[float, str]]
    width: float = WIDTH
    height: float = HEIGHT


def line_chart(
    title: str, x_label: str, series: Mapping[str, Points], *, log: bool = False, zero: bool = True
) -> Chart:
    """With `log`, both axes are logarithmic, and points at or below 0 are left out. With `zero`, y takes in 0."""
    points = {name: np.array(xy, float).reshape(2, -1) for name, xy in series.items()}
    if log:
        points = {name: np.log10(xy[:, (xy > 0).all(axis=0)]) for name, xy in points.items()}
    xs, ys = np.concatenate([np.zeros((2, 0)), *points.values()], axis=1)
    x_low, x_high, x_ticks = _axis(xs, log, whole=True)
    y_low, y_high, y_ticks = _axis(np.append(ys, 0) if zero and not log else ys, log, whole=False)

    def left(x: float) -> float:
        return round(WIDTH * (x - x_low) / (x_high - x_low), 1)

    def top(y: float) -> float:
        return round(HEIGHT * (y_high - y) / (y_high - y_low), 1)

    # Each line's last point is doubled, so that a lone one shows as a dot.
    lines = {name: " ".join(f"{left(x)},{top(y)}" for x, y in [*xy.T, *xy.T[-1:]]) for name, xy in points.items()}
    rows, columns = [(top(y), label) for y, label in y_ticks], [(left(x), label) for x, label in x_ticks]
    return Chart(title, x_label, lines, rows, columns)


def _axis(values: np.ndarray, log: bool, *, whole: bool) -> tuple[float, float, list[tuple[float, str]]]:
    """Its ends and its ticks. A `whole` axis ends with its data, and has no ticks between whole numbers."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    high = high if high - low > 1e-9 else low + 1
    power = 10.0 ** math.floor(math.log10((high - low) / _MOST_TICKS))
    step = next(power * n for n in (1, 2, 5, 10) if (high - low) / (power * n) <= _MOST_TICKS)
    step = max(step, 1) if log or whole else step
    if not whole:
        low, high = step * math.floor(low / step), step * math.ceil(high / step)
    ticks = [step * n for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    return low, high, [(tick, _short(10**tick if log else tick)) for tick in ticks]


def _short(value: float) -> str:
    size, suffix = next(((size, suffix) for size, suffix in ((1e6, "M"), (1e3, "k")) if abs(value) >= size), (1, ""))
    return f"{value / size:.4g}{suffix}"
