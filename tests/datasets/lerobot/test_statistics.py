import numpy as np
import pytest

from simgen.datasets.lerobot.statistics import QUANTILES, SAMPLE_FRAMES, RunningStatistics


def test_a_long_drifting_stream_has_exact_moments_and_close_quantiles():
    values = 1e6 + np.linspace(0, 1, 5 * SAMPLE_FRAMES)[:, None]
    running = RunningStatistics(1)
    for part in np.array_split(values, 77):
        running.add(part)
    result = running.result()
    assert (result["min"], result["max"], result["count"]) == ([1e6], [1e6 + 1], [len(values)])
    assert result["mean"] == pytest.approx(values.mean(0), abs=1e-8)
    assert result["std"] == pytest.approx(values.std(0), rel=1e-7)
    for name, q in QUANTILES.items():
        assert result[name][0] - 1e6 == pytest.approx(q, abs=4 * np.sqrt(q * (1 - q) / SAMPLE_FRAMES))
