import pytest
from scipy.stats import binomtest

from simgen.core.errors import InputError
from simgen.core.stats import wilson


@pytest.mark.parametrize(("successes", "n"), [(0, 1), (1, 1), (0, 10), (9, 10), (93, 100), (1000, 1000)])
def test_wilson_agrees_with_scipy_and_holds_the_rate(successes, n):
    low, high = wilson(successes, n)
    assert (low, high) == pytest.approx(tuple(binomtest(successes, n).proportion_ci(method="wilson")))
    assert 0 <= low <= successes / n <= high <= 1


def test_no_trials_say_nothing():
    assert wilson(0, 0) == (0, 1)


def test_more_successes_than_trials_are_refused():
    with pytest.raises(InputError, match="3 of 2"):
        wilson(3, 2)
