"""The sampler against posteriors that have a closed form."""

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal

from simgen.assets.editing import sampler

SIGMAS = (0.01, 40.0)
MEANS, WEIGHTS = np.array([[-1.5, -1.5, 0.0], [1.5, 1.5, 1.0]]), np.array([0.6, 0.4])
SPREAD = 0.25 * np.array([[1, 0.7, 0.3], [0.7, 1, 0.5], [0.3, 0.5, 1]])


def exact(seen, variances):
    """The mixture's posterior mean and spread, given each number with that much noise."""
    total = SPREAD + np.diag(variances)
    gain = SPREAD @ np.linalg.inv(total)
    shares = softmax(
        [np.log(w) + multivariate_normal(m, total).logpdf(seen) for w, m in zip(WEIGHTS, MEANS, strict=True)], 0
    )
    means = np.array([mean + (seen - mean) @ gain.T for mean in MEANS])
    mean = (shares[..., None] * means).sum(axis=0)
    return mean, np.sqrt(np.diag(SPREAD - gain @ SPREAD) + (shares[..., None] * (means - mean) ** 2).sum(axis=0))


def denoise(values, sigma):
    return exact(values, np.full(3, sigma**2))[0]


@pytest.mark.parametrize(
    ("seen", "tau"),
    [((1.2, 0.0, 0.5), (0.0, 1e4, 1.0)), ((0.9, 2.0, -1.0), (0.3, 0.6, 3.0)), ((0.5, 0.0, 0.0), (2.0, 2.0, 2.0))],
)
def test_it_matches_a_gaussian_mixture_s_posterior_in_mean_and_spread(seen, tau):
    drawn = sampler.posterior(denoise, np.tile(seen, (4000, 1)), np.array(tau), SIGMAS, np.random.default_rng(0), 48)
    mean, spread = exact(np.array(seen), np.array(tau) ** 2)
    assert drawn.mean(axis=0) == pytest.approx(mean, abs=0.06)
    assert drawn.std(axis=0) == pytest.approx(spread, rel=0.08, abs=1e-6)


def test_edits_of_the_model_s_own_data_are_its_own_data_and_grow_with_the_strength():
    random = np.random.default_rng(0)
    source = (
        random.multivariate_normal(np.zeros(3), SPREAD, 2000) + MEANS[(random.random(2000) > WEIGHTS[0]).astype(int)]
    )
    changes = []
    for strength in (0, 0.1, 0.3, 0.6, 1):
        tau = sampler.noise_level(np.array([0, strength, strength]), 1.0, SIGMAS[1])
        edited = sampler.edit(denoise, source, tau, SIGMAS, random, 48)
        assert np.array_equal(edited[:, 0], source[:, 0])
        assert np.cov(edited.T) == pytest.approx(np.cov(source.T), abs=0.15)
        changes.append(np.abs(edited - source).mean())
    assert changes[0] == 0 and (np.diff(changes) > 0).all()
