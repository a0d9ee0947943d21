"""The references of the unit `optimizers` against independent oracles."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from sklearn.linear_model import LogisticRegression, SGDRegressor
from sklearn.metrics import log_loss

from solutions.optimizers import (
    bfgs_update,
    gradient_descent,
    logistic_gradient,
    logistic_loss,
    newton,
    sgd_epoch,
)


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def positive_definite(rng, d):
    root = rng.normal(size=(d, d))
    return root @ root.T + np.eye(d)


@pytest.mark.parametrize("steps", [0, 1, 7])
def test_descent_on_a_quadratic_is_a_matrix_power(rng, steps):
    A, (best, w0) = positive_definite(rng, 3), rng.normal(size=(2, 3))
    expected = best + np.linalg.matrix_power(np.eye(3) - 0.05 * A, steps) @ (w0 - best)
    assert_allclose(gradient_descent(lambda w: A @ (w - best), w0, 0.05, steps), expected)


def test_sgd_matches_scikit_learn(rng):
    X, y, w, order = rng.normal(size=(8, 3)), rng.normal(size=8), rng.normal(size=3), rng.integers(0, 8, 12)
    model = SGDRegressor(
        penalty=None,
        fit_intercept=False,
        learning_rate="constant",
        eta0=0.1,
        shuffle=False,
        max_iter=1,
        tol=None,
    )
    model.fit(X[order], y[order], coef_init=w.copy())
    assert_allclose(sgd_epoch(w, X, y, 0.1, order), model.coef_)


def test_newton_matches_scipy_in_rotated_coordinates(rng):
    turn, w0 = np.linalg.qr(rng.normal(size=(3, 3)))[0], rng.normal(size=3)
    got = newton(lambda w: turn.T @ np.sinh(turn @ w), lambda w: turn.T * np.cosh(turn @ w) @ turn, w0, 2)
    expected = [optimize.newton(np.sinh, u, np.cosh, tol=1e-300, maxiter=2, disp=False) for u in turn @ w0]
    assert_allclose(turn @ got, expected, atol=1e-12)


@pytest.mark.parametrize("kind", ["hess", "inv_hess"])
def test_bfgs_matches_scipy(rng, kind):
    A, estimate = positive_definite(rng, 4), np.eye(4)
    oracle = optimize.BFGS(init_scale=1.0)
    oracle.initialize(4, kind)
    for step in rng.normal(size=(3, 4)):
        estimate = bfgs_update(estimate, step, A @ step)
        oracle.update(step, A @ step)
    assert_allclose(estimate if kind == "inv_hess" else np.linalg.inv(estimate), oracle.get_matrix())


def test_logistic_functions_match_scikit_learn(rng):
    X, y = rng.normal(size=(40, 3)), rng.integers(0, 2, 40)
    model = LogisticRegression(C=np.inf, fit_intercept=False, solver="newton-cg", tol=1e-12).fit(X, y)
    assert_allclose(logistic_loss(model.coef_[0], X, y), log_loss(y, model.predict_proba(X)))
    assert_allclose(logistic_gradient(model.coef_[0], X, y), np.zeros(3), atol=1e-8)


@pytest.mark.parametrize("size", [1, 1000])
def test_logistic_functions_match_high_precision(rng, size):
    X, y, w = rng.uniform(-1, 1, (6, 2)), rng.integers(0, 2, 6), size * rng.uniform(-1, 1, 2)

    def loss(*weights):
        chances = [1 / (1 + mpmath.exp(-mpmath.fdot(row, weights))) for row in X]
        return -sum(mpmath.log(p if label else 1 - p) for p, label in zip(chances, y, strict=True)) / 6

    with mpmath.workdps(1000):
        assert_allclose(logistic_loss(w, X, y), float(loss(*w)), atol=1e-12)
        slopes = [float(mpmath.diff(loss, tuple(w), orders)) for orders in ((1, 0), (0, 1))]
    assert_allclose(logistic_gradient(w, X, y), slopes, atol=1e-12)
