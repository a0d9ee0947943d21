"""The references of the unit `double_descent` against independent oracles, and the claims of its figure."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from scipy.sparse.linalg import lsqr
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

from solutions import double_descent as unit


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(params=[(7, 3, 3), (4, 4, 4), (3, 7, 3), (6, 4, 2), (4, 6, 2), (1, 1, 1)])
def system(request, rng):
    n, d, rank = request.param
    X = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d))
    return X, rng.normal(size=n), rng.normal(size=d)


def krylov_fit(X, y):
    return lsqr(X, y, atol=1e-13, btol=1e-13, iter_lim=100)[0]


def assert_mean_is_near(samples, expected):
    assert abs(samples.mean() - expected) < 4 * samples.std() / np.sqrt(len(samples)) < 0.05 * expected


def test_min_norm_matches_a_krylov_solver(system):
    X, y, _ = system
    assert_allclose(unit.min_norm_solution(X, y), krylov_fit(X, y))


def test_limit_matches_a_long_descent(system):
    X, y, w0 = system
    size, d = 1 / np.linalg.norm(X, 2) ** 2, len(w0)
    one_step = np.eye(d + 1)
    one_step[:d] -= size * X.T @ np.column_stack([X, -y])
    end = np.linalg.matrix_power(one_step, 10**6) @ np.append(w0, 1)
    assert_allclose(unit.descent_limit(X, y, w0), end[:d], atol=1e-7)


def test_relu_matches_enumeration(rng):
    X, W = rng.normal(size=(4, 3)), rng.normal(size=(3, 5))
    assert_allclose(unit.relu_features(X, W), [[max(0, sum(x * weights)) for weights in W.T] for x in X])


def test_curve_matches_separate_fits(rng):
    F, y, widths = rng.normal(size=(12, 9)), rng.normal(size=12), [9, 1, 5, 3]
    got = unit.double_descent_curve(F[:5], y[:5], F[5:], y[5:], widths)
    for p, errors in zip(widths, np.transpose(got), strict=True):
        fitted = F[:, :p] @ krylov_fit(F[:5, :p], y[:5])
        expected = mean_squared_error(y[:5], fitted[:5]), mean_squared_error(y[5:], fitted[5:])
        assert_allclose(errors, expected, atol=1e-12)


@pytest.mark.parametrize(("n", "p"), [(12, 3), (3, 12), (1, 9), (9, 1)])
def test_risk_matches_monte_carlo(rng, n, p):
    w, X = np.full(p, np.sqrt(2 / p)), rng.normal(size=(40_000, n, p))
    y = X @ w + np.sqrt(3) * rng.normal(size=X.shape[:2])
    fits = (np.linalg.pinv(X) @ y[..., None])[..., 0]
    assert_mean_is_near(np.sum((fits - w) ** 2, axis=1), unit.isotropic_risk(n, p, 2.0, 3.0))


def test_flatness_matches_monte_carlo(rng):
    root, jitters = rng.normal(size=(4, 2)), 0.3 * rng.normal(size=(50_000, 4))
    assert_mean_is_near(np.sum((jitters @ root) ** 2, axis=1) / 2, unit.flatness_penalty(root @ root.T, 0.3))


def test_private_features_act_as_a_ridge_penalty(rng):
    F, y = rng.normal(size=(6, 4)), rng.normal(size=6)
    padded = unit.min_norm_solution(np.hstack([np.sqrt(0.3) * np.eye(6), F]), y)
    assert_allclose(padded[6:], Ridge(alpha=0.3, fit_intercept=False).fit(F, y).coef_)


def test_figure_peaks_at_the_threshold_and_descends_again():
    experiment = runpy.run_path(str(Path(__file__).parents[2] / "exercises/figures/double_descent.py"))
    figure = Figure()
    experiment["draw"](figure, unit)
    plain, light, heavy = (line.get_ydata() for line in figure.axes[1].lines[:3])
    threshold = experiment["WIDTHS"].index(experiment["TRAINING_ROWS"])
    for errors in (plain, light):
        first = np.argmin(errors[:threshold])
        assert first + np.argmax(errors[first:]) == threshold
        assert min(errors[0], errors[threshold]) > 1.5 * errors[first] > 1.5**2 * errors[-1]
    assert heavy[threshold] < heavy[first] < plain[first]
