"""The lasso references against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats
from sklearn.linear_model import Lasso

from solutions import lasso


def sparse_problem(n, d):
    rng = np.random.default_rng([n, d])
    X = rng.normal(0.3, 1, (n, d)) * rng.uniform(0.5, 3, d)
    return X, 3 * X[:, 0] - 2 * X[:, -1] + rng.normal(size=n)


def scikit_learn_weights(X, y, lam):
    return Lasso(lam, fit_intercept=False, tol=1e-13, max_iter=100_000).fit(X, y).coef_


@pytest.mark.parametrize("scale", [1e-3, 0.7, 50.0])
def test_log_prior_matches_scipy(scale):
    w = np.array([0.0, 0.2, -0.5, 0.1])
    assert lasso.laplace_log_prior(w, scale) == pytest.approx(stats.laplace(0, scale).logpdf(w).sum())


@pytest.mark.parametrize("threshold", [0.0, 0.5, 2.0])
def test_soft_threshold_matches_a_grid_search(threshold):
    z, grid = np.linspace(-3, 3, 25), np.linspace(-4, 4, 8001)[:, None]
    lowest = np.argmin((grid - z) ** 2 / 2 + threshold * np.abs(grid), axis=0)
    assert_allclose(lasso.soft_threshold(z, threshold), grid[lowest, 0], atol=1e-9)


@pytest.mark.parametrize("shape", [(20, 5), (6, 6), (5, 9), (4, 1), (1, 3)], ids=str)
@pytest.mark.parametrize("lam", [0.2, 1.5, 100.0])
def test_fit_matches_scikit_learn(shape, lam):
    X, y = sparse_problem(*shape)
    X = np.insert(X, 1, 0.0, axis=1)
    w, expected = lasso.lasso_fit(X, y, lam), scikit_learn_weights(X, y, lam)
    assert_allclose(w, expected, atol=1e-7)
    assert_array_equal(w == 0, expected == 0)


def test_objective_is_least_at_scikit_learns_weights():
    X, y = sparse_problem(12, 2)
    options = {"xatol": 1e-9, "fatol": 1e-14}
    found = optimize.minimize(lasso.lasso_objective, [1, 1], (X, y, 0.4), "Nelder-Mead", options=options)
    assert_allclose(found.x, scikit_learn_weights(X, y, 0.4), atol=1e-6)
    assert lasso.lasso_objective(np.zeros(2), X, y, 0.4) == pytest.approx(y @ y / 24)


def test_lasso_at_lambda_from_laplace_is_the_map():
    X, y = sparse_problem(12, 2)
    noise_var, scale = 2.5, 0.3

    def negative_log_posterior(w):
        return -stats.norm.logpdf(y, X @ w, noise_var**0.5).sum() - stats.laplace.logpdf(w, 0, scale).sum()

    peak = optimize.minimize(negative_log_posterior, [1, 1], method="Nelder-Mead", tol=1e-9).x
    assert_allclose(
        scikit_learn_weights(X, y, lasso.lambda_from_laplace(noise_var, scale, 12)), peak, atol=1e-6
    )
