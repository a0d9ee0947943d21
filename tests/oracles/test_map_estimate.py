"""The references on priors and MAP, against SciPy, mpmath and exact values."""

import mpmath
import numpy as np
import pytest
from scipy import integrate, optimize, stats

from solutions.map_estimate import (
    beta_log_pdf,
    beta_map,
    beta_posterior,
    gaussian_mean_map,
    posterior_predictive,
    prior_weight,
)

COINS = [(7, 3, 2.0, 2.0), (0, 5, 1.5, 4.0), (0, 0, 3.0, 2.0), (12, 30, 6.5, 1.0)]


def joint(theta, heads, tails, a, b):
    return stats.binom.pmf(heads, heads + tails, theta) * stats.beta.pdf(theta, a, b)


def evidence(coin):
    return integrate.quad(joint, 0, 1, args=coin)[0]


def peak(function, low, high):
    options = {"xatol": 1e-10}
    return optimize.minimize_scalar(lambda t: -function(t), bounds=(low, high), options=options).x


def test_log_pdf_matches_scipy():
    rng = np.random.default_rng(0)
    for _ in range(100):
        theta, (a, b) = rng.random(), 10 ** rng.uniform(-6, 4, 2)
        assert beta_log_pdf(theta, a, b) == pytest.approx(stats.beta.logpdf(theta, a, b), abs=1e-8)


@pytest.mark.parametrize(("theta", "a", "b"), [(0.5, 1e4, 1e4), (0.01, 1e4, 2), (1e-100, 0.5, 3)])
def test_log_pdf_matches_high_precision(theta, a, b):
    with mpmath.workdps(50):
        t = mpmath.mpf(theta)
        exact = mpmath.log(t ** (a - 1) * (1 - t) ** (b - 1) / mpmath.beta(a, b))
    assert beta_log_pdf(theta, a, b) == pytest.approx(float(exact), rel=1e-9)


def test_the_uniform_prior_is_beta_1_1_not_beta_2_2():
    assert [beta_log_pdf(theta, 1, 1) for theta in (0.1, 0.5)] == [0, 0]
    assert beta_log_pdf(0.1, 2, 2) < beta_log_pdf(0.5, 2, 2)


@pytest.mark.parametrize("coin", COINS)
def test_posterior_follows_bayes_rule(coin):
    thetas = np.linspace(0.05, 0.95, 7)
    by_bayes = joint(thetas, *coin) / evidence(coin)
    assert stats.beta.pdf(thetas, *beta_posterior(*coin)) == pytest.approx(by_bayes)


@pytest.mark.parametrize("coin", COINS)
def test_map_is_the_numerical_peak(coin):
    assert beta_map(*coin) == pytest.approx(peak(lambda theta: joint(theta, *coin), 0, 1))


@pytest.mark.parametrize(
    ("n", "heads", "known"), [(5, 5, 6 / 7), (10, 7, 2 / 3), (100, 70, 71 / 102), (1000, 700, 701 / 1002)]
)
def test_map_known_values(n, heads, known):
    assert beta_map(heads, n - heads, 2.0, 2.0) == pytest.approx(known, rel=1e-15)


def test_flat_posterior_has_no_map():
    with pytest.raises(ValueError, match="flat"):
        beta_map(0, 0, 1.0, 1.0)


@pytest.mark.parametrize(("n", "a", "b"), [(1, 2.0, 2.0), (10, 3.0, 4.5), (25, 1.0, 7.0)])
def test_weight_is_what_the_map_loses_in_slope_against_the_mle(n, a, b):
    heads = np.arange(n + 1)
    peaks = [peak(lambda theta, h=h: joint(theta, h, n - h, a, b), 0, 1) for h in heads]
    assert prior_weight(n, a, b) == pytest.approx(1 - np.polyfit(heads / n, peaks, 1)[0], rel=1e-5)


@pytest.mark.parametrize("coin", [*COINS, (2, 1, 0.5, 0.5)])
def test_predictive_matches_the_integral(coin):
    heads_next = integrate.quad(lambda theta: theta * joint(theta, *coin), 0, 1)[0]
    assert posterior_predictive(*coin) == pytest.approx(heads_next / evidence(coin))


@pytest.mark.parametrize("n", [1, 4, 50])
def test_mean_map_is_the_numerical_peak(n):
    x = np.random.default_rng(n).normal(3, 2, n)

    def log_joint(mu):
        return stats.norm.logpdf(x, mu, 2).sum() + stats.norm.logpdf(mu, -1, 0.5)

    assert gaussian_mean_map(x, 4.0, -1.0, 0.25) == pytest.approx(peak(log_joint, -10, 10), abs=1e-6)
