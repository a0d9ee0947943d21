"""The references on maximum likelihood, against SciPy, exact arithmetic and simulation."""

import statistics

import mpmath
import numpy as np
import pytest
from scipy import stats

from solutions.mle import (
    bernoulli_log_likelihood,
    bernoulli_mle,
    bernoulli_score,
    combine_normals,
    gaussian_log_likelihood,
    gaussian_mle,
    gaussian_pdf,
    normal_coverage,
)

TOSSES = [(7, 3), (0, 4), (5, 0), (1, 199)]


@pytest.mark.parametrize("theta", [0.0, 1e-30, 0.3, 0.999, 1.0])
@pytest.mark.parametrize("counts", [*TOSSES, (0, 0)])
def test_coin_likelihood_matches_scipy(theta, counts):
    expected = stats.bernoulli.logpmf(np.repeat([1, 0], counts), theta).sum()
    assert bernoulli_log_likelihood(theta, *counts) == pytest.approx(expected)


@pytest.mark.parametrize("theta", [0.01, 0.3, 0.999])
@pytest.mark.parametrize(("heads", "tails"), TOSSES)
def test_score_matches_numerical_differentiation(theta, heads, tails):
    slope = mpmath.diff(lambda t: mpmath.log(t**heads * (1 - t) ** tails), theta)
    assert bernoulli_score(theta, heads, tails) == pytest.approx(float(slope))


@pytest.mark.parametrize(("heads", "tails"), TOSSES)
def test_coin_mle_wins_a_grid_search(heads, tails):
    grid = np.linspace(0, 1, 1001)
    best = grid[np.argmax(stats.binom.pmf(heads, heads + tails, grid))]
    assert bernoulli_mle(heads, tails) == pytest.approx(best)


def test_no_tosses_have_no_mle():
    with pytest.raises(ValueError, match="no tosses"):
        bernoulli_mle(0, 0)


@pytest.mark.parametrize("deviation", [1e-6, 0.5, 3.0, 1e6])
def test_density_and_likelihood_match_scipy(deviation):
    normal = stats.norm(2.0, deviation)
    x = 2.0 + deviation * np.array([-30, -1, 0, 0.5, 4, 100])
    np.testing.assert_allclose(gaussian_pdf(x, 2.0, deviation**2), normal.pdf(x), rtol=1e-10)
    assert gaussian_log_likelihood(x, 2.0, deviation**2) == pytest.approx(normal.logpdf(x).sum())


@pytest.mark.parametrize("n", [1, 2, 50])
def test_normal_mle_matches_scipy(n):
    x = np.random.default_rng(n).normal(3, 2, n)
    mean, deviation = stats.norm.fit(x)
    assert gaussian_mle(x) == pytest.approx((mean, deviation**2))


def test_normal_mle_matches_exact_arithmetic_far_from_zero():
    x = np.random.default_rng(0).normal(1e8, 1, 50)
    assert gaussian_mle(x)[1] == pytest.approx(statistics.pvariance(x.tolist()), rel=1e-10)


@pytest.mark.parametrize("k", [0.0, 1e-9, 0.5, 1.96, 6.0])
def test_coverage_matches_the_chi_distribution(k):
    assert normal_coverage(k) == pytest.approx(stats.chi(1).cdf(k), rel=1e-10, abs=0)


def test_the_68_95_997_rule():
    assert [round(100 * normal_coverage(k), 1) for k in (1, 2, 3)] == [68.3, 95.4, 99.7]


def test_combination_matches_simulation():
    weights, means, variances = np.array([[2.0, -0.5, 1.5], [3.0, 1.0, -2.5], [4.0, 9.0, 0.5]])
    sums = np.random.default_rng(0).normal(means, np.sqrt(variances), (400_000, 3)) @ weights
    assert combine_normals(weights, means, variances) == pytest.approx((sums.mean(), sums.var()), rel=0.015)
