import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn import metrics
from sklearn.linear_model import Ridge

from solutions.losses import (
    accuracy,
    cross_entropy,
    empirical_risk,
    error_rate,
    hinge_loss,
    squared_loss,
    structural_risk,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_squared_loss_matches_scikit_learn(rng):
    y, prediction = rng.normal(size=(2, 9))
    expected = metrics.mean_squared_error(y[None], prediction[None], multioutput="raw_values")
    assert_allclose(squared_loss(y, prediction), expected, strict=True)


def test_cross_entropy_is_entropy_plus_divergence(rng):
    targets, probs = rng.dirichlet(np.ones(4), (2, 6))
    expected = stats.entropy(targets, axis=1) + stats.entropy(targets, probs, axis=1)
    assert_allclose(cross_entropy(targets, probs), expected, strict=True)


@pytest.mark.filterwarnings("error")
def test_cross_entropy_matches_scipy_at_zeros_and_tiny_probabilities():
    targets = np.array([[1.0, 0.0, 0.0], [0.5, 0.5, 0.0], [0.0, 1.0, 0.0]])
    probs = np.array([[1.0, 0.0, 0.0], [0.2, 0.8, 0.0], [1.0, 1e-250, 0.0]])
    assert_allclose(cross_entropy(targets, probs), -special.xlogy(targets, probs).sum(axis=1), strict=True)


def test_hinge_matches_scikit_learn(rng):
    y, scores = np.resize([1, -1], 12), 2 * rng.normal(size=12)
    expected = [metrics.hinge_loss(y, scores, sample_weight=only_one) for only_one in np.eye(12)]
    assert_allclose(hinge_loss(y, scores), expected, strict=True)


def test_empirical_risk_of_cross_entropy_is_log_loss(rng):
    classes, probs = np.arange(10) % 3, rng.dirichlet(np.ones(3), 10)
    risk = empirical_risk(cross_entropy, np.eye(3)[classes], probs)
    assert risk == pytest.approx(metrics.log_loss(classes, probs))


def test_empirical_risk_keeps_the_order_of_a_lopsided_loss(rng):
    y, prediction = rng.normal(size=(2, 9))
    risk = empirical_risk(lambda y, f: np.maximum(0.9 * (y - f), 0.1 * (f - y)), y, prediction)
    assert risk == pytest.approx(metrics.mean_pinball_loss(y, prediction, alpha=0.9))


def test_structural_risk_is_least_at_ridge_with_alpha_n_times_lam(rng):
    X, y, lam = rng.normal(size=(20, 3)), rng.normal(size=20), 0.3
    best = Ridge(alpha=20 * lam, fit_intercept=False).fit(X, y).coef_

    def risk(w):
        return structural_risk(squared_loss, y, X @ w, lambda w: w @ w, w, lam)

    assert risk(best) == pytest.approx(metrics.mean_squared_error(y, X @ best) + lam * np.sum(best**2))
    assert all(risk(best + step) > risk(best) for step in 1e-4 * np.vstack([np.eye(3), -np.eye(3)]))


def test_rates_match_scikit_learn(rng):
    y, prediction = rng.choice([-7, 0, 3, 10**8], (2, 25))
    assert error_rate(y, prediction) == pytest.approx(metrics.zero_one_loss(y, prediction))
    assert accuracy(y, prediction) == pytest.approx(metrics.accuracy_score(y, prediction))
