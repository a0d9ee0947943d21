"""The ridge references against scikit-learn, SciPy, mpmath and simulation."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, DotProduct
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

from solutions import ridge

NOISE_VAR, PRIOR_VAR = 0.3, 1.7


@pytest.fixture(params=[(9, 3), (4, 4), (3, 6), (1, 2), (5, 1)], ids=str)
def problem(request):
    rng = np.random.default_rng(request.param)
    n, d = request.param
    return rng.normal(size=d), rng.normal(1, 2, (n, d)), rng.normal(2, 3, n)


@pytest.fixture
def sine():
    rng = np.random.RandomState(0)
    x = np.sort(rng.rand(30))
    return x, np.sin(2 * np.pi * x) + 0.2 * rng.randn(30)


def powers(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


def test_objective_and_gradient(problem):
    w, X, y = problem
    assert ridge.ridge_objective(w, X, y, 0.4) == pytest.approx(
        mean_squared_error(y, X @ w) + 0.4 * sum(w**2)
    )
    slopes = optimize.approx_fprime(w, ridge.ridge_objective, 1e-7, X, y, 0.4)
    assert_allclose(ridge.ridge_gradient(w, X, y, 0.4), slopes, atol=1e-5)


@pytest.mark.parametrize("alpha", [0.01, 3.0])
def test_fits_match_scikit_learn(problem, alpha):
    _, X, y = problem
    assert_allclose(ridge.ridge_closed_form(X, y, alpha), Ridge(alpha, fit_intercept=False).fit(X, y).coef_)
    intercept, w = ridge.ridge_with_intercept(X, y, alpha)
    model = Ridge(alpha).fit(X, y)
    assert_allclose([intercept, *w], [model.intercept_, *model.coef_], atol=1e-10)


def test_the_mean_form_needs_n_times_lam(sine):
    x, y = sine
    X = powers(x, 3)
    found = optimize.minimize(ridge.ridge_objective, np.zeros(3), (X, y, 0.1), tol=1e-10).x
    assert_allclose(ridge.ridge_closed_form(X, y, 30 * 0.1), found, atol=1e-6)
    assert np.abs(ridge.ridge_closed_form(X, y, 0.1) - found).max() > 0.1


def test_condition_number_matches_mpmath(problem):
    X = mpmath.matrix(problem[1].tolist())
    singular = mpmath.svd_r(X.T * X + 0.2 * mpmath.eye(X.cols), compute_uv=False)
    assert ridge.ridge_condition_number(problem[1], 0.2) == pytest.approx(
        float(max(singular) / min(singular))
    )


def test_log_joint_matches_scipy(problem):
    w, X, y = problem
    likelihood = stats.norm(X @ w, NOISE_VAR**0.5).logpdf(y).sum()
    prior = stats.norm(0, PRIOR_VAR**0.5).logpdf(w).sum()
    assert ridge.linear_log_joint(w, X, y, NOISE_VAR, PRIOR_VAR) == pytest.approx(likelihood + prior)


def test_posterior_obeys_bayes_rule(problem):
    w, X, y = problem
    posterior = stats.multivariate_normal(*ridge.linear_posterior(X, y, NOISE_VAR, PRIOR_VAR))
    evidence = stats.multivariate_normal(cov=PRIOR_VAR * X @ X.T + NOISE_VAR * np.eye(len(y))).logpdf(y)
    assert posterior.logpdf(w) == pytest.approx(
        ridge.linear_log_joint(w, X, y, NOISE_VAR, PRIOR_VAR) - evidence
    )


def test_ridge_at_lambda_from_prior_is_the_map(problem):
    w, X, y = problem
    peak = optimize.minimize(lambda w: -ridge.linear_log_joint(w, X, y, NOISE_VAR, PRIOR_VAR), w).x
    lam = ridge.lambda_from_prior(NOISE_VAR, PRIOR_VAR, len(y))
    assert_allclose(Ridge(len(y) * lam, fit_intercept=False).fit(X, y).coef_, peak, atol=1e-4)


def test_predictive_matches_a_gaussian_process(problem):
    _, X, y = problem
    X_new = np.random.default_rng(0).normal(size=(5, X.shape[1]))
    kernel = ConstantKernel(PRIOR_VAR, "fixed") * DotProduct(0, "fixed")
    process = GaussianProcessRegressor(kernel, alpha=NOISE_VAR, optimizer=None).fit(X, y)
    means, deviations = process.predict(X_new, return_std=True)
    posterior = ridge.linear_posterior(X, y, NOISE_VAR, PRIOR_VAR)
    assert_allclose(ridge.linear_predictive(X_new, *posterior, NOISE_VAR), (means, deviations**2 + NOISE_VAR))


@pytest.mark.parametrize(
    ("degree", "alpha", "error"),
    [
        (1, 0, 0.21590),
        (4, 0, 0.00804),
        (15, 0.001, 0.01139),
        (15, 0.01, 0.04473),
        (15, 0.1, 0.10124),
        (15, 1, 0.15240),
    ],
)
def test_known_errors_on_the_sine(sine, degree, alpha, error):
    x, y = sine
    grid = np.linspace(0, 1, 100)
    intercept, w = ridge.ridge_with_intercept(powers(x, degree), y, alpha)
    curve = intercept + powers(grid, degree) @ w
    assert mean_squared_error(np.sin(2 * np.pi * grid), curve) == pytest.approx(error, abs=5e-6)


def test_degree_15_without_a_penalty_needs_lstsq(sine):
    x, y = sine
    grid = np.linspace(0, 1, 100)
    X, X_grid = (np.vander(points, 16, increasing=True) for points in (x, grid))
    with mpmath.workdps(80):
        exact = mpmath.lu_solve(mpmath.matrix(X.tolist()), mpmath.matrix(y.tolist()))
    for w in (np.array(exact.tolist(), dtype=float).ravel(), np.linalg.lstsq(X, y)[0]):
        assert mean_squared_error(y, X @ w) == pytest.approx(0.01994, abs=1e-5)
        assert mean_squared_error(np.sin(2 * np.pi * grid), X_grid @ w) == pytest.approx(41.556, rel=1e-3)
    assert np.linalg.cond(X) == pytest.approx(8e11, rel=0.1)
    assert mean_squared_error(y, X @ ridge.ridge_closed_form(X, y, 0)) > 0.021


def test_only_the_right_prior_variance_reproduces_scikit_learn(sine):
    x, y = sine
    X = powers(x, 15)
    weights = Ridge(0.1).fit(X, y).coef_
    centred = X - X.mean(axis=0), y - y.mean()
    prior_var = ridge.prior_var_from_alpha(0.04, 0.1)
    assert prior_var == pytest.approx(0.4)
    assert_allclose(ridge.linear_posterior(*centred, 0.04, prior_var)[0], weights, atol=1e-12)
    assert np.abs(ridge.linear_posterior(*centred, 0.04, prior_var / 30)[0] - weights).max() > 0.5
