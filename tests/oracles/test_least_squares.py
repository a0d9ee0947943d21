import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import PolynomialFeatures

from solutions.least_squares import (
    fit_line,
    fit_polynomial,
    half_sse,
    half_sse_gradient,
    polynomial_features,
    predict_polynomial,
    solve_least_squares,
)

SHAPES = [(1, 1), (4, 4), (9, 3), (30, 1)]
GRID = np.linspace(0, 1, 100)


def random_model(n, d):
    rng = np.random.default_rng([n, d])
    return rng.normal(size=d), rng.normal(size=(n, d)), rng.normal(size=n)


@pytest.fixture
def sine():
    """The course's 30 noisy points of sin 2πx."""
    rng = np.random.RandomState(0)
    x = np.sort(rng.rand(30))
    return x, np.sin(2 * np.pi * x) + 0.2 * rng.randn(30)


def error_against_sine(w):
    return mean_squared_error(np.sin(2 * np.pi * GRID), predict_polynomial(w, GRID))


def test_line_matches_scipy(sine):
    line = stats.linregress(*sine)
    assert fit_line(*sine) == pytest.approx((line.intercept, line.slope), rel=1e-12)


@pytest.mark.parametrize("x", [[2.0], [0.0, 0.0], [0.1, 0.1, 0.1]])
def test_line_needs_two_places(x):
    with pytest.raises(ValueError, match="all x are equal"):
        fit_line(np.array(x), np.arange(float(len(x))))


@pytest.mark.parametrize("degree", [0, 1, 6])
def test_features_match_scikit_learn(degree):
    x = np.array([0.0, -1.5, 0.3, 2.0])
    expected = PolynomialFeatures(degree).fit_transform(x[:, None])
    assert_allclose(polynomial_features(x, degree), expected, strict=True)


@pytest.mark.parametrize("shape", [*SHAPES, (2, 5)])
def test_loss_matches_scikit_learn(shape):
    w, X, y = random_model(*shape)
    assert half_sse(w, X, y) == pytest.approx(len(y) * mean_squared_error(y, X @ w) / 2)


@pytest.mark.parametrize("shape", [*SHAPES, (2, 5)])
def test_gradient_matches_finite_differences(shape):
    w, X, y = random_model(*shape)
    assert_allclose(half_sse_gradient(w, X, y), optimize.approx_fprime(w, half_sse, 1e-7, X, y), atol=1e-4)


@pytest.mark.parametrize("shape", SHAPES)
def test_solution_matches_scikit_learn(shape):
    _, X, y = random_model(*shape)
    expected = LinearRegression(fit_intercept=False).fit(X, y).coef_
    assert_allclose(solve_least_squares(X, y), expected, strict=True)


@pytest.mark.parametrize("degree", [0, 1, 5])
def test_fit_and_prediction_match_numpy_polynomials(sine, degree):
    expected = np.polynomial.Polynomial.fit(*sine, degree).convert()
    assert_allclose(fit_polynomial(*sine, degree), expected.coef, strict=True)
    assert_allclose(predict_polynomial(expected.coef, GRID), expected(GRID), strict=True)


@pytest.mark.parametrize(("degree", "error"), [(1, 0.21590), (4, 0.00804)])
def test_known_errors(sine, degree, error):
    assert error_against_sine(fit_polynomial(*sine, degree)) == pytest.approx(error, abs=5e-6)


def test_known_values_at_degree_15(sine):
    x, y = sine
    w = fit_polynomial(x, y, 15)
    assert mean_squared_error(y, predict_polynomial(w, x)) == pytest.approx(0.01994, abs=5e-6)
    # A condition number of 8e11 leaves four digits that every platform agrees on.
    assert error_against_sine(w) == pytest.approx(41.556, rel=1e-4)


def test_degree_15_matches_80_digit_arithmetic(sine):
    x, y = sine
    with mpmath.workdps(80):
        X = mpmath.matrix([[mpmath.mpf(point) ** power for power in range(16)] for point in x])
        exact = np.array([float(weight) for weight in mpmath.lu_solve(X.T * X, X.T * mpmath.matrix(y))])
    assert error_against_sine(exact) == pytest.approx(41.556, abs=5e-4)
    assert_allclose(fit_polynomial(x, y, 15), exact, rtol=1e-3)


def test_normal_equations_lose_degree_15(sine):
    x, y = sine
    X = polynomial_features(x, 15)
    assert np.linalg.cond(X) == pytest.approx(8e11, rel=0.1)
    lost = np.linalg.solve(X.T @ X, X.T @ y)
    assert half_sse(lost, X, y) > 1.2 * half_sse(solve_least_squares(X, y), X, y)
