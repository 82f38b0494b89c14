"""Ways across the floor for a wheeled base, round the table and the furniture."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.sparse.csgraph import dijkstra

from simgen.scenes.outlines import Outline

CLEARANCE = 0.025  # m between the chassis and anything, at the least
CORNER_ROOM = 0.12  # m more at a corner, which the base cuts
SAMPLES = 48  # along a line. Across a room they are 10 cm apart, and a chassis is far wider

Point = tuple[float, float]


class Floor:
    """The shortest ways from `start`, over the graph of corners that can see each other.

    Args:
        walls: The room's inside, along x and y.
    """

    def __init__(self, obstacles: Sequence[Outline], walls: tuple[Point, Point], radius: float, start: Point) -> None:
        self._obstacles, self._walls, self._radius = np.array(obstacles), np.array(walls), radius
        corners = np.array([corner for each in obstacles for corner in _corners(each, radius + CORNER_ROOM)])
        self._nodes = np.vstack([start, corners[self.room(corners) > CLEARANCE]])
        # A base that was driven up against something can still leave.
        self._least = min(CLEARANCE, float(self.room(self._nodes[0])) - 1e-6)
        lengths = np.array([self._sight(node) for node in self._nodes])
        self._far, self._before = dijkstra(np.where(np.isinf(lengths), 0, lengths), indices=0, return_predecessors=True)

    def room(self, points: np.ndarray) -> np.ndarray:
        """The gap round a chassis whose middle is at each of these."""
        x, y, half_x, half_y, radius, cosine, sine = self._obstacles.T
        dx, dy = points[..., :1] - x, points[..., 1:] - y
        along, across = np.abs(dx * cosine + dy * sine) - half_x, np.abs(dy * cosine - dx * sine) - half_y
        outside = np.hypot(np.maximum(along, 0), np.maximum(across, 0)) - radius
        inside = np.minimum(points - self._walls[:, 0], self._walls[:, 1] - points)
        return np.asarray(np.minimum(outside.min(-1), inside.min(-1)) - self._radius)

    def way_to(self, end: Point) -> tuple[float, list[Point]] | None:
        """Its length, and its corners up to `end`. None if there is none."""
        totals = self._far + self._sight(np.array(end))
        if np.isinf(totals[node := int(totals.argmin())]):
            return None
        corners = [end]
        while node:
            corners.insert(0, tuple(self._nodes[node].tolist()))
            node = int(self._before[node])
        return float(totals.min()), corners

    def _sight(self, point: np.ndarray) -> np.ndarray:
        """The distance to each node, which is infinite if the straight way is blocked."""
        shares = np.linspace(0, 1, SAMPLES)[:, None, None]
        clear = self.room(point + shares * (self._nodes - point)).min(0) >= self._least
        return np.where(clear, np.hypot(*(self._nodes - point).T) + 1e-9, np.inf)


def _corners(outline: Outline, margin: float) -> list[Point]:
    x, y, half_x, half_y, radius, cosine, sine = outline
    offsets = ((u * (half_x + radius + margin), v * (half_y + radius + margin)) for u, v in product((-1, 1), repeat=2))
    return [(x + cosine * u - sine * v, y + sine * u + cosine * v) for u, v in offsets]
