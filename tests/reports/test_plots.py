import math

import pytest

from simgen.datasets.recording import Attempt
from simgen.reports.plots import Map
from simgen.tasks.build import build_blueprint
from simgen.tasks.library import load_task


def test_a_start_is_drawn_where_the_axes_say_with_the_robots_left_on_the_left():
    starts = {"success": [[0.5, 0.2, math.pi / 2, 1.1]], "slipped": [[0.4, 0.1, 0.0, 1.0]], "no_room": []}
    attempts = [Attempt(0, 0, 0, 0, outcome, "", "", 1, start) for outcome, start in starts.items()]
    plot = Map(build_blueprint(load_task("lift")).scene, attempts)
    ((_, (kept, failed), _),) = plot.spreads()

    def at(ticks, label):
        return pytest.approx(next(tick.at for tick in ticks if tick.label == label))

    assert (kept.left, kept.top) == (at(plot.columns, "20"), at(plot.rows, "50"))
    assert (kept.yaw, kept.size, kept.turn) == (at(plot.yaw_ticks, "90°"), at(plot.size_ticks, "110%"), -90)
    assert failed.left - kept.left == pytest.approx(failed.top - kept.top, abs=0.2) and failed.left > kept.left
    assert (kept.kept, failed.kept) == (True, False)
