import numpy as np
import pytest

from simgen.studies.market.regression import regress


@pytest.mark.parametrize(("logs", "level"), [(True, 300.0), (False, 1.5)])
def test_intervals_cover_a_known_elasticity_about_95_times_in_100(logs, level):
    random, covered = np.random.default_rng(0), 0
    store, week = np.divmod(np.arange(3 * 60), 60)
    for _ in range(200):
        price = random.uniform(-0.3, 0.3, 60)[week] + 0.2 * store
        units = random.poisson(level * (1 + store) * np.exp(-2 * price + random.normal(0, 0.2, 60)[week]))
        fit = regress(units, np.stack([price, 0.1 * store], axis=1), 0.0 * week, store, week, logs=logs)
        assert fit.errors[1] == np.inf  # It differs only between stores, whose levels take it up.
        covered += abs(fit.slopes[0] + 2) < 1.96 * fit.errors[0]
    assert 180 <= covered <= 198
