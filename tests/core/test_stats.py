import pytest
from scipy.stats import binomtest

from simgen.core.errors import InputError
from simgen.core.stats import student, tango, wilson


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


def test_students_interval_is_scipys():
    from scipy.stats import ttest_1samp

    values = [3.1, -0.4, 2.2, 5.0, 1.7]
    assert student(values) == pytest.approx(tuple(ttest_1samp(values, 0).confidence_interval()))


@pytest.mark.parametrize(
    ("gained", "lost", "n"), [(0, 0, 8), (3, 0, 16), (0, 5, 16), (7, 2, 21), (1, 1, 2), (9, 0, 10)]
)
def test_tangos_ends_are_where_the_score_test_starts_to_reject(gained, lost, n):
    """With the likeliest chances found by a search, and not by the formula."""
    from scipy.optimize import minimize_scalar
    from scipy.special import xlogy

    for end, sign in zip(tango(gained, lost, n), (1, -1), strict=True):

        def unlikelihood(chance, end=end):
            return -(xlogy(gained, chance + end) + xlogy(lost, chance) + xlogy(n - gained - lost, 1 - 2 * chance - end))

        chance = minimize_scalar(unlikelihood, bounds=(max(0, -end), (1 - end) / 2), options={"xatol": 1e-10}).x
        score = (gained - lost - n * end) / (n * (2 * chance + end * (1 - end))) ** 0.5
        assert score == pytest.approx(sign * 1.959964, abs=1e-4)


def test_tangos_interval_reaches_certainty_only_when_every_pair_differs():
    assert tango(8, 0, 8)[1] == 1 and tango(0, 8, 8)[0] == -1 and tango(7, 0, 8)[1] < 1
