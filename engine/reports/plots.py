"""Lay out the plots of where episodes start, in SVG units. ``templates/plots.html.j2`` draws them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from simgen.datasets.recording import SUCCEEDED, Attempt
from simgen.scenes.compile import CompiledScene

WIDTH, MAX_HEIGHT = 300.0, 260.0  # of the map, inside its axes
GRID = 0.1  # m between the map's lines
MARGIN = 0.04  # m round the outermost start
MAX_LABELS = 8  # along an axis
MIN_SIZE_AXIS = 0.2  # The size axis runs from 1 minus this to 1 plus this, or further if sizes do.
_GOLDEN = (math.sqrt(5) - 1) / 2  # Steps of it scatter dots evenly across a strip, with no random numbers.


class Tick(NamedTuple):
    at: float
    label: str


class Mark(NamedTuple):
    """One start.

    Attributes:
        left, top: Its place on the map.
        turn: Its yaw, in degrees clockwise from up, as SVG turns things.
        yaw, size: Its place along each strip, from 0 to 1.
        lane: Its place across the strips, from 0 to 1.
    """

    left: float
    top: float
    turn: float
    yaw: float
    size: float
    lane: float
    kept: bool


class Spread(NamedTuple):
    """One object's plots. `region` is the left, top, width and height of where its centre may be drawn."""

    name: str
    marks: list[Mark]
    region: tuple[float, float, float, float] | None


class Map:
    """The table from above, as the robot faces it: x runs up the page and y to the left, at one scale.

    It takes in the robot's base and every object's starts, so that the objects' plots can be compared.
    """

    def __init__(self, scene: CompiledScene, attempts: Sequence[Attempt]) -> None:
        self._scene, self._attempts = scene, [attempt for attempt in attempts if attempt.starts]
        points = [(0.0, 0.0), *((x, y) for attempt in self._attempts for x, y, *_ in attempt.starts)]
        points += [
            pair for item in scene.objects if item.region for pair in zip(item.region.x, item.region.y, strict=True)
        ]
        (near, self._far), (right, self._left) = (
            (min(axis) - MARGIN, max(axis) + MARGIN) for axis in zip(*points, strict=True)
        )
        self._scale = min(WIDTH / (self._left - right), MAX_HEIGHT / (self._far - near))
        spare = (WIDTH / self._scale - (self._left - right)) / 2
        right, self._left = right - spare, self._left + spare
        self.width, self.height = WIDTH, round((self._far - near) * self._scale, 1)
        self.base = self.place(0.0, 0.0)
        self.rows = [Tick(self.place(x, 0)[1], label) for x, label in _grid(near, self._far)]
        self.columns = [Tick(self.place(0, y)[0], label) for y, label in _grid(right, self._left)]
        self._size_axis = max(MIN_SIZE_AXIS, scene.size_spread)
        self.yaw_ticks = [Tick(0.5 + degrees / 360, f"{degrees}°") for degrees in range(-180, 181, 90)]
        tenths = math.floor(10 * self._size_axis + 1e-9)
        self.size_ticks = [Tick(self._size(1 + n / 10), f"{100 + 10 * n}%") for n in range(-tenths, tenths + 1)]

    def place(self, x: float, y: float) -> tuple[float, float]:
        """The left and top of a point on the table."""
        return round((self._left - y) * self._scale, 1), round((self._far - x) * self._scale, 1)

    def spreads(self) -> list[Spread]:
        result = []
        for index, item in enumerate(self._scene.objects if self._attempts else ()):
            marks = []
            for n, attempt in enumerate(self._attempts):
                x, y, yaw, scale = attempt.starts[index]
                strips = 0.5 + yaw / math.tau, self._size(scale), (0.5 + n * _GOLDEN) % 1
                marks.append(Mark(*self.place(x, y), round(-math.degrees(yaw)), *strips, attempt.outcome == SUCCEEDED))
            region = None
            if item.region:
                (right, bottom), (left, top) = map(self.place, item.region.x, item.region.y)
                region = left, top, round(right - left, 1), round(bottom - top, 1)
            result.append(Spread(item.id, sorted(marks, key=lambda mark: not mark.kept), region))
        return result

    def _size(self, scale: float) -> float:
        return 0.5 + (scale - 1) / (2 * self._size_axis)


def _grid(low: float, high: float) -> list[tuple[float, str]]:
    """Each grid line between two lengths, labelled in centimetres where there is room."""
    lines = range(math.ceil(low / GRID), math.floor(high / GRID) + 1)
    every = math.ceil(len(lines) / MAX_LABELS)
    return [(n * GRID, "" if n % every else f"{100 * n * GRID:.0f}") for n in lines]
