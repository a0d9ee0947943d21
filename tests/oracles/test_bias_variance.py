import statistics

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

from solutions.bias_variance import (
    coin_bias_variance,
    collect_predictions,
    decompose_error,
    prediction_variance,
    ridge_bias_variance,
    squared_bias,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_collected_lines_are_those_of_scipy(rng):
    xs, ys, x_test = rng.normal(size=(4, 7)), rng.normal(size=(4, 7)), rng.normal(size=3)
    predictions = collect_predictions(lambda x, y, at: np.polyval(np.polyfit(x, y, 1), at), xs, ys, x_test)
    lines = stats.linregress(xs, ys, axis=1)
    assert_allclose(predictions, lines.intercept[:, None] + np.outer(lines.slope, x_test))


def test_bias_and_variance_match_the_standard_library(rng):
    predictions, truth = rng.normal(size=(9, 4)), rng.normal(size=4)
    bias2, variance = squared_bias(predictions, truth), prediction_variance(predictions)
    assert_allclose(variance, [statistics.pvariance(column) for column in predictions.T])
    errors = mean_squared_error(np.tile(truth, (9, 1)), predictions, multioutput="raw_values")
    assert_allclose(bias2 + variance, errors)


def test_decomposition_matches_a_simulation(rng):
    truth = np.array([1.0, -2.0, 0.5])
    predictions = rng.normal(truth + [1.0, -1.0, 1.0], 2.0, size=(200_000, 3))
    targets = rng.normal(truth, 0.5, size=predictions.shape)
    expected = 1.0, 4.0, 0.25, mean_squared_error(targets, predictions)
    assert_allclose(decompose_error(predictions, truth, 0.25), expected, rtol=0.02)


@pytest.mark.parametrize(("theta", "n", "a", "b"), [(0.7, 10, 2, 2), (0.2, 1, 1, 1), (1.0, 6, 1.5, 7)])
def test_coin_matches_maximising_every_posterior(theta, n, a, b):
    def mode(heads):
        density = stats.beta(a + heads, b + n - heads).logpdf
        return optimize.fminbound(lambda value: -density(value), 0, 1, xtol=1e-9)

    modes, chances = (
        np.array([mode(heads) for heads in range(n + 1)]),
        stats.binom.pmf(range(n + 1), n, theta),
    )
    mean = chances @ modes
    expected = (mean - theta) ** 2, chances @ (modes - mean) ** 2
    assert_allclose(coin_bias_variance(theta, n, a, b), expected, atol=1e-7)


@pytest.mark.parametrize("shape", [(8, 3), (3, 6)])
def test_ridge_matches_refitting_with_scikit_learn(rng, shape):
    n, d = shape
    X, w_true, X_test = rng.normal(size=shape), rng.normal(size=d), rng.normal(size=(4, d))
    targets = (X @ w_true)[:, None] + 0.5 * rng.normal(size=(n, 100_000))
    predictions = Ridge(alpha=2.0, fit_intercept=False).fit(X, targets).predict(X_test)
    bias2, variance = ridge_bias_variance(X, w_true, X_test, 0.25, 2.0)
    assert_allclose(np.sqrt(bias2), np.abs(predictions.mean(axis=1) - X_test @ w_true), atol=0.01)
    assert_allclose(variance, predictions.var(axis=1), rtol=0.02)
