"""Ridge: the objective, its gradient, and the fits."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, magnitudes, matrices

# Down to this share of X's largest curvature, the primal, dual and SVD forms all keep their digits.
LEAST_PENALTY = 1e-5

TALL = np.array([[1.0, 0.5], [2.0, -1.0], [-3.0, 2.5]])
SQUARE = np.array([[2.0, 1.0], [-1.0, 3.0]])
REPEATED = TALL[:, [0, 1, 0]]
ZERO_COLUMN = TALL * [1.0, 0.0]
CONSTANT_COLUMN = np.column_stack([np.ones(3), TALL[:, 1]])
ONE = np.array([[2.0]])
Y = np.array([2.0, -1.0, 4.5])
W = np.array([1.5, -2.0])
LONG = np.random.default_rng(0).uniform(-2, 3, (1100, 3)).round(2)
BROAD = np.random.default_rng(1).uniform(-1, 1, (12, 35)).round(2)

# (X, y, alpha) at the corners that every exercise about a fit shares.
AWKWARD_FITS = [
    (ONE, Y[:1], 0.5),
    (TALL[:1], Y[:1], 0.5),
    (TALL[:, :1], Y, 0.5),
    (TALL.T, Y[:2], 0.5),
    (TALL.T, Y[:2], 0.001),
    (REPEATED, Y, 0.5),
    (ZERO_COLUMN, Y, 0.5),
    (CONSTANT_COLUMN, Y, 0.5),
    (TALL[[0, 1, 0]], Y, 0.5),
    (0 * TALL, Y, 0.5),
    (TALL, 0 * Y, 0.5),
    (TALL, 1e-8 * Y, 0.5),
    (TALL, 1e8 * Y, 0.5),
    (TALL / 100, Y, 1e-4),
    (TALL / 1e4, Y, 1e-8),
    (TALL * [1.0, 1e-6], Y, 1e-3),
    (TALL, Y, 2e6),
    (LONG[:260, :2], LONG[:260, 2], 3.0),
    (BROAD[:, 1:], BROAD[:, 0], 0.5),
]
RESCALED_FITS = [(1e-7 * TALL, Y, 1e-14), (1e5 * TALL, Y, 3e10), (SQUARE, Y[:2], 1e-12), (TALL, Y, 1e10)]


def examples(cases):
    """`@example(case=...)` for each of the cases."""

    def decorate(test):
        for case in reversed(cases):
            test = example(case=case)(test)
        return test

    return decorate


def numbers(value, shape, what):
    """The student's value, once it is safe to compute with."""
    real = isinstance(value, int | float | np.ndarray) and np.asarray(value).dtype.kind in "iuf"
    form = f"an array of shape {shape}" if shape else "one number"
    require(real and np.shape(value) == shape, f"{what} should be {form}")
    require(np.isfinite(value).all(), f"{what} should be finite")
    return value


def pair(value, shapes, names):
    """The two parts of the student's value, once they are safe to compute with."""
    is_pair = isinstance(value, list | np.ndarray) and len(value) == 2
    require(is_pair, f"the result should be a pair: {names[0]}, then {names[1]}")
    return [numbers(*part) for part in zip(value, shapes, names, strict=True)]


def curvature(X):
    return float(np.linalg.norm(X, 2) ** 2)


def weight_scale(X, y, alpha):
    """How large the weights would be if nothing cancelled."""
    return 10 * np.linalg.norm(X) * np.linalg.norm(y) / (curvature(X) + alpha)


@st.composite
def fits(draw, fewest_columns=1):
    """(X, y, alpha), with X of full column rank and at least two rows."""
    d = draw(st.integers(fewest_columns, 5))
    n = draw(st.integers(max(d, 2), 9))
    return draw(matrices(n, d, 20)), draw(arrays(n)), draw(magnitudes(0.05, 20))


@st.composite
def awkward_fits(draw):
    n, d = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    X = draw(awkward_arrays((n, d)) | matrices(n, d))
    alpha = (curvature(X) or 1.0) * draw(magnitudes(LEAST_PENALTY, 1e4))
    return X, draw(awkward_arrays(n)), alpha


@st.composite
def points(draw):
    """(w, X, y, lam), anywhere on an ordinary objective."""
    X, y, _ = draw(fits())
    return draw(arrays(X.shape[1], -3, 3)), X, y, draw(magnitudes(0.01, 10))


@st.composite
def awkward_points(draw):
    X, y, _ = draw(awkward_fits())
    return draw(awkward_arrays(X.shape[1])), X, y, draw(st.just(0.0) | magnitudes(1e-9, 1e9))


AWKWARD_POINTS = [
    (W[:1], ONE, Y[:1], 0.5),
    (W, TALL[:1], Y[:1], 0.5),
    (Y, TALL.T, W, 0.5),
    (W, TALL, Y, 0.0),
    (0 * W, TALL, Y, 0.5),
    (W * [1, 0], TALL, Y, 0.5),
    (W, 0 * TALL, 0 * Y, 1e-20),
    (W, TALL, TALL @ W, 0.0),
    (W, TALL, Y, 1e9),
    (1e-7 * W, TALL, 1e-7 * Y, 0.5),
    (1e7 * W, TALL, 1e7 * Y, 0.5),
    (W, LONG[:, :2], LONG[:, 2], 0.5),
    (BROAD[0], BROAD, BROAD[:, 0], 0.5),
]


def objective_agrees(w, X, y, lam):
    agrees(w, X, y, lam, scale=np.mean((np.abs(X) @ np.abs(w) + np.abs(y)) ** 2))


@core("ridge_objective")
@given(case=points())
def test_objective(case):
    """It adds the weighted penalty to the mean squared error."""
    objective_agrees(*case)


@corner("ridge_objective")
@given(case=awkward_points())
@examples(AWKWARD_POINTS)
def test_objective_corners(case):
    """It holds for one sample, wide X, lam = 0, zeros, and tiny or large values."""
    objective_agrees(*case)


@promise("ridge_objective")
@given(case=points())
def test_objective_is_a_mean(case):
    """Listing every sample twice changes nothing, and raising lam charges for the weights."""
    w, X, y, lam = case
    once = numbers(student(w, X, y, lam), (), "the objective")
    twice = student(w, np.vstack([X, X]), np.tile(y, 2), lam)
    assert_close(twice, once, "the objective with every sample listed twice")
    assert_close(student(w, X, y, lam + 1), once + w @ w, "the objective with lam raised by 1")


def gradient_scale(w, X, y, lam):
    return np.max(np.abs(X.T) @ (np.abs(X) @ np.abs(w) + np.abs(y)) + lam * np.abs(w))


@core("ridge_gradient")
@given(case=points())
def test_gradient(case):
    """It gives the slope of the ridge objective along each weight."""
    agrees(*case, scale=gradient_scale(*case))


@corner("ridge_gradient")
@given(case=awkward_points())
@examples(AWKWARD_POINTS)
def test_gradient_corners(case):
    """It holds for one sample, wide X, lam = 0, zeros, and tiny or large values."""
    agrees(*case, scale=gradient_scale(*case))


@promise("ridge_gradient")
@given(case=points())
def test_gradient_vanishes_at_the_fit(case):
    """It vanishes at the ridge fit, and elsewhere it predicts how the objective changes."""
    w, X, y, lam = case
    best = reference.ridge_closed_form(X, y, len(y) * lam)
    scale = gradient_scale(np.abs(w) + np.abs(best), X, y, lam)
    assert_close(student(best, X, y, lam), np.zeros_like(w), "the gradient at the fit", scale=scale)
    # A central difference is exact on a quadratic, whatever the step.
    slopes = [
        (reference.ridge_objective(w + step, X, y, lam) - reference.ridge_objective(w - step, X, y, lam)) / 2
        for step in np.eye(len(w))
    ]
    assert_close(student(w, X, y, lam), np.array(slopes), "the gradient", scale=scale)


@core("ridge_closed_form")
@given(case=fits())
def test_closed_form(case):
    """It finds the weights with the least penalised sum of squared errors."""
    agrees(*case, scale=weight_scale(*case))


@corner("ridge_closed_form")
@given(case=awkward_fits())
@examples(AWKWARD_FITS + RESCALED_FITS)
def test_closed_form_corners(case):
    """It holds for one sample, wide X, repeated or zero columns, and tiny or large values."""
    agrees(*case, scale=weight_scale(*case))


@st.composite
def unpenalised_fits(draw):
    d = draw(st.integers(1, 5))
    n = draw(st.integers(d, 9))
    return draw(matrices(n, d)), draw(awkward_arrays(n)), 0.0


@corner("ridge_closed_form", cases=20)
@given(case=unpenalised_fits())
@examples([(TALL, Y, 0.0), (SQUARE, W, 0.0), (ONE, Y[:1], 0.0), (1e-7 * TALL, Y, 0.0)])
@example(case=(TALL * [1.0, 0.01], Y, 0.0))
def test_closed_form_without_penalty(case):
    """With alpha = 0 it is least squares, also when there are more samples than weights."""
    X, y, _ = case
    agrees(*case, scale=10 * np.linalg.norm(y) / np.linalg.norm(X, -2))


@promise("ridge_closed_form")
@given(case=fits())
def test_closed_form_is_stationary_and_shrinks(case):
    """The objective is flat at your weights, and a larger alpha makes them shorter."""
    X, y, alpha = case
    shape, lam = X.shape[1:], alpha / len(y)
    w = numbers(student(X, y, alpha), shape, "the weights")
    slopes = reference.ridge_gradient(w, X, y, lam)
    # Weights that are right to one part in a million leave this much slope.
    scale = 2e3 * gradient_scale(w, X, y, lam)
    assert_close(slopes, np.zeros(shape), "the objective's gradient at your weights", scale=scale)
    shrunk = numbers(student(X, y, 10 * alpha), shape, "the weights")
    require(shrunk @ shrunk <= w @ w + 1e-20, "the weights grew when alpha was multiplied by 10")


@st.composite
def offset_fits(draw):
    X, y, alpha = draw(fits())
    return X + draw(st.integers(-2, 3)), y + draw(st.integers(-5, 10)), alpha


@st.composite
def awkward_offset_fits(draw):
    X, y, _ = draw(awkward_fits())
    # A column of ones must stay comparable with X, for those who solve for both parts at once.
    if not 0.01 < np.abs(X).max() < 10:
        X = X / (np.abs(X).max() or 1.0)
    return X, y, draw(magnitudes(LEAST_PENALTY * (curvature(X) + len(y)), 1e5))


def intercept_scales(X, y, alpha):
    weights = 10 * np.linalg.norm(y) * (np.linalg.norm(X) + 1) / (curvature(X - X.mean(axis=0)) + alpha)
    return np.abs(y).max() + weights * np.abs(X).max(), weights


@core("ridge_with_intercept")
@given(case=offset_fits())
def test_intercept(case):
    """It finds the best intercept and weights when only the weights are penalised."""
    agrees(*case, scale=intercept_scales(*case))


@corner("ridge_with_intercept")
@given(case=awkward_offset_fits())
@examples(
    [*AWKWARD_FITS, (TALL, np.full(3, 2.5), 0.5), (TALL + 20, Y, 2.0), (TALL - TALL.mean(axis=0), Y, 2.0)]
)
def test_intercept_corners(case):
    """It holds for one sample, wide X, constant columns, and tiny or large values."""
    agrees(*case, scale=intercept_scales(*case))


@promise("ridge_with_intercept")
@given(case=offset_fits())
def test_intercept_is_free(case):
    """The residuals average zero, and adding 10 to every target moves the intercept alone."""
    X, y, alpha = case
    form = ((), X.shape[1:]), ("the intercept", "the weights")
    intercept, w = pair(student(X, y, alpha), *form)
    height, weights = intercept_scales(X, np.abs(y) + 10, alpha)
    assert_close(np.mean(intercept + X @ w), y.mean(), "your mean prediction", scale=100 * height)
    raised, same = pair(student(X, y + 10, alpha), *form)
    assert_close(raised, intercept + 10, "the intercept after adding 10 to y", scale=100 * height)
    assert_close(same, w, "the weights after adding 10 to y", scale=weights)


@core("ridge_condition_number")
@given(case=fits(fewest_columns=2).map(lambda fit: fit[::2]))
def test_condition_number(case):
    """It gives the condition number of the matrix that ridge has to invert."""
    agrees(*case)


@corner("ridge_condition_number")
@given(case=awkward_fits().map(lambda fit: fit[::2]))
@examples([fit[::2] for fit in AWKWARD_FITS + RESCALED_FITS] + [(TALL.T, 1e-6), (np.eye(3), 0.5)])
@example(case=(ZERO_COLUMN, 1e-11))
def test_condition_number_corners(case):
    """It holds for one column, wide X, repeated or zero columns, and tiny or large values."""
    agrees(*case)


@promise("ridge_condition_number")
@given(case=fits(fewest_columns=2).filter(lambda fit: np.linalg.cond(fit[0]) > 1.01))
def test_penalty_improves_conditioning(case):
    """Turning X changes nothing, and a larger alpha brings the number down towards 1."""
    X, _, alpha = case
    weak = numbers(student(X, alpha), (), "the condition number")
    turn = np.linalg.qr(np.tri(X.shape[1]))[0]
    assert_close(student(X @ turn, alpha), weak, "the condition number after turning X")
    strong = numbers(student(X, 10 * alpha), (), "the condition number")
    require(1 <= strong < weak, "multiplying alpha by 10 should lower the number, and never below 1")
