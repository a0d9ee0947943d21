import math

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, function, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes, matrices, reals

# Each learner depends on which y goes with which x, and is not linear in the data.
LEARNERS = (
    "lambda x, y, x_test: np.mean(y) + np.multiply(x_test, np.dot(x, y) / (1 + np.dot(x, x)))",
    "lambda x, y, x_test: np.cos(np.subtract.outer(x_test, x)) @ y + np.max(y)",
)
ONLINE_LEARNER = "lambda x, y, x_test: y[-1] + np.multiply(x_test, x[0])"

# Subtracting two squares loses about 1e-15 of them, so a right answer needs only this share as its scale.
CANCELLATION = 1e-3

# The variance's rounding error grows with the square of this ratio of X'X to alpha, in the primal form for
# wide X and in the dual form for tall X.
LARGEST_GRAM_TO_ALPHA = 3e3

ORDINARY_SIZES = st.integers(2, 6)
ANY_SIZES = st.sampled_from([1, 1, 2, 3, 4, 7])


def wavy(*shape):
    """A fixed array without a pattern, for examples too large to write out."""
    return np.sin(np.arange(1.0, math.prod(shape) + 1) ** 2).reshape(shape)


def squares_scale(*values):
    return CANCELLATION * max(float(np.abs(value).max()) for value in values) ** 2


@st.composite
def data_sets(draw, sizes=ORDINARY_SIZES, entries=arrays):
    m, n, t = draw(sizes), draw(sizes), draw(sizes)
    return draw(entries((m, n))), draw(entries((m, n))), draw(entries(t))


@core("collect_predictions")
@given(learner=st.sampled_from(LEARNERS), data=data_sets(st.integers(2, 4)))
def test_collect_ordinary(learner, data):
    """It gives one row of test predictions for each data set."""
    agrees(function(learner), *data)


@corner("collect_predictions", cases=30)
@given(learner=st.sampled_from([LEARNERS[0], ONLINE_LEARNER]), data=data_sets(ANY_SIZES, awkward_arrays))
@example(learner=LEARNERS[0], data=(wavy(1, 3), wavy(1, 3) + 1, wavy(2)))
@example(learner=LEARNERS[0], data=(wavy(3, 1), wavy(3, 1) + 1, wavy(2)))
@example(learner=LEARNERS[0], data=(wavy(2, 3), wavy(2, 3) + 1, wavy(1)))
@example(learner=LEARNERS[0], data=(wavy(1, 1), wavy(1, 1) + 1, wavy(1)))
@example(learner=LEARNERS[0], data=(np.ones((3, 2)), wavy(3, 2), np.array([2.0, 0.0, 2.0])))
@example(learner=LEARNERS[0], data=(np.ones((2, 2)), np.ones((2, 2)), wavy(3)))
@example(learner=LEARNERS[0], data=(wavy(2, 3), 1e-9 * wavy(2, 3), wavy(2)))
@example(learner=ONLINE_LEARNER, data=(wavy(2, 1030), 1e7 * wavy(2, 1030), wavy(1040)))
@example(learner=ONLINE_LEARNER, data=(wavy(110, 2), wavy(110, 2) + 1, wavy(3)))
def test_collect_corners(learner, data):
    """It holds for one data set, sample or test point, for many, and for repeated data."""
    agrees(function(learner), *data)


@promise("collect_predictions", cases=15)
@given(data=data_sets(st.integers(2, 4)))
def test_collect_keeps_data_sets_apart(data):
    """Each model sees its own data set and no other."""
    xs, ys, x_test = data
    learner = function("lambda x, y, x_test: np.add(x_test, np.dot(x, y))")
    own_products = np.sum(xs * ys, axis=1, keepdims=True)
    assert_close(student(learner, xs, ys, x_test), own_products + x_test, "the predictions")


@st.composite
def ensembles(draw, sizes=ORDINARY_SIZES, entries=arrays):
    m, t = draw(sizes), draw(sizes)
    return draw(entries((m, t))), draw(entries(t))


CORNER_ENSEMBLES = (
    (np.array([[1.0, -2.0, 4.0]]), np.array([0.5, 1.0, 4.0])),
    (np.array([[1.0], [2.0], [6.0]]), np.array([5.0])),
    (np.array([[3.0]]), np.array([1.0])),
    (np.zeros((2, 3)), np.zeros(3)),
    (np.array([[0.0, 2.0], [3.0, 2.0], [3.0, 2.0]]), np.array([0.0, 2.0])),
    (np.array([[-1.0, -4.0], [-3.0, -8.0]]), np.array([-2.0, -6.0])),
    (1e-15 * wavy(3, 2), 1e-15 * wavy(2)),
    (1e15 * wavy(3, 2), 1e15 * wavy(2)),
    (300 + wavy(4, 3), 301 + wavy(3)),
    (1e5 + 0.4 * wavy(4, 3), 1e5 + 0.7 * wavy(3)),
    (wavy(260, 2) ** 9, wavy(2)),
    (wavy(1030, 1), wavy(1)),
    (wavy(3, 1030), wavy(1030) + 1),
)


def corner_ensembles(**others):
    def decorate(test):
        for ensemble in CORNER_ENSEMBLES:
            test = example(ensemble=ensemble, **others)(test)
        return test

    return decorate


def mean_squared_error(predictions, targets):
    return np.mean((predictions - targets) ** 2, axis=0)


@core("squared_bias")
@given(ensemble=ensembles())
def test_bias_ordinary(ensemble):
    """It gives the squared bias at each test point."""
    agrees(*ensemble, scale=squares_scale(*ensemble))


@corner("squared_bias")
@given(ensemble=ensembles(ANY_SIZES, awkward_arrays))
@corner_ensembles()
def test_bias_corners(ensemble):
    """It holds for one model or test point, for many, for no bias, and for tiny and huge values."""
    agrees(*ensemble, scale=squares_scale(*ensemble))


@promise("squared_bias")
@given(ensemble=ensembles())
def test_bias_completes_the_error(ensemble):
    """It is the part of the models' error that their variance does not explain."""
    unexplained = mean_squared_error(*ensemble) - reference.prediction_variance(ensemble[0])
    assert_close(student(*ensemble), unexplained, "the squared bias", scale=squares_scale(*ensemble))


@core("prediction_variance")
@given(ensemble=ensembles())
def test_variance_ordinary(ensemble):
    """It gives the variance across the models at each test point."""
    agrees(ensemble[0], scale=squares_scale(ensemble[0]))


@corner("prediction_variance")
@given(ensemble=ensembles(ANY_SIZES, awkward_arrays))
@corner_ensembles()
def test_variance_corners(ensemble):
    """It holds for one model or test point, for many, for equal models, and for tiny and huge values."""
    agrees(ensemble[0], scale=squares_scale(ensemble[0]))


@promise("prediction_variance")
@given(ensemble=ensembles())
def test_variance_completes_the_error(ensemble):
    """It is the part of the models' error that their bias does not explain, whatever the truth."""
    unexplained = mean_squared_error(*ensemble) - reference.squared_bias(*ensemble)
    assert_close(student(ensemble[0]), unexplained, "the variance", scale=squares_scale(*ensemble))


@core("decompose_error")
@given(ensemble=ensembles(), noise_var=magnitudes(0.05, 9))
def test_decompose_ordinary(ensemble, noise_var):
    """It gives the squared bias, variance, noise and total, averaged over the test points."""
    agrees(*ensemble, noise_var, scale=squares_scale(*ensemble, noise_var**0.5))


@corner("decompose_error")
@given(ensemble=ensembles(ANY_SIZES, awkward_arrays), noise_var=magnitudes(1e-12, 1e8))
@corner_ensembles(noise_var=0.0)
@example(ensemble=CORNER_ENSEMBLES[0], noise_var=0.25)
@example(ensemble=CORNER_ENSEMBLES[1], noise_var=1e10)
@example(ensemble=CORNER_ENSEMBLES[3], noise_var=1e-16)
def test_decompose_corners(ensemble, noise_var):
    """It holds for one model or test point, for many, without noise, and for tiny and huge values."""
    agrees(*ensemble, noise_var, scale=squares_scale(*ensemble, noise_var**0.5))


@promise("decompose_error")
@given(ensemble=ensembles(), noise_var=magnitudes(0.05, 9))
def test_decompose_is_the_error(ensemble, noise_var):
    """The three parts add up to the total, which is the error measured on noisy targets."""
    predictions, truth = ensemble
    # Noise that is one deviation up or down has exactly the mean and variance that the derivation uses.
    error = np.mean([mean_squared_error(predictions, truth + sign * noise_var**0.5) for sign in (-1, 1)])
    parts = student(predictions, truth, noise_var)
    require_numbers(parts, 4)
    assert_close(parts[3], error, "the total")
    assert_close(parts[:3].sum(), error, "the sum of the three parts")


def require_numbers(parts, count):
    require(isinstance(parts, np.ndarray) and parts.shape == (count,), f"The result is not {count} numbers.")


def coin_scale(theta, n, a, b):
    """Wider than CANCELLATION, since a sum over the binomial distribution also rounds its weights."""
    largest_mean = theta + (a - 1) / (n + a + b - 2)
    return 1e-2 * max(largest_mean, 1e-3) ** 2


ordinary_coins = given(theta=reals(0.05, 0.95), n=st.integers(2, 40), a=reals(1.1, 9), b=reals(1.1, 9))
PRIOR_PARAMETERS = st.just(1.0) | magnitudes(1e-4, 1e5).map(lambda excess: 1 + excess)


@core("coin_bias_variance")
@ordinary_coins
def test_coin_ordinary(theta, n, a, b):
    """It gives the squared bias and the variance of the MAP estimate."""
    agrees(theta, n, a, b, scale=coin_scale(theta, n, a, b))


@corner("coin_bias_variance")
@given(
    theta=reals(0, 1) | magnitudes(1e-9, 0.1) | st.sampled_from([0.0, 1.0]),
    n=st.integers(1, 120),
    a=PRIOR_PARAMETERS,
    b=PRIOR_PARAMETERS,
)
@example(theta=0.0, n=5, a=2.0, b=3.0)
@example(theta=1.0, n=5, a=2.0, b=3.0)
@example(theta=0.0, n=1, a=1.0, b=1.0)
@example(theta=1.0, n=1, a=1.0, b=1.0)
@example(theta=0.3, n=1, a=1.0, b=1.0)
@example(theta=0.3, n=1, a=2.5, b=4.0)
@example(theta=0.3, n=10, a=1.0, b=1.0)
@example(theta=0.3, n=10, a=1.0, b=4.0)
@example(theta=0.3, n=10, a=4.0, b=1.0)
@example(theta=0.5, n=10, a=2.0, b=2.0)
@example(theta=0.25, n=10, a=2.0, b=4.0)
@example(theta=1e-9, n=2, a=1.0, b=1.0)
@example(theta=0.999999, n=2, a=1.0, b=1.0)
@example(theta=0.7, n=3, a=1e6, b=2e6)
@example(theta=0.7, n=500, a=2.0, b=5.0)
@example(theta=0.5, n=2000, a=2.0, b=5.0)
def test_coin_corners(theta, n, a, b):
    """It holds for a one-sided coin, one toss or thousands, and flat or overwhelming priors."""
    agrees(theta, n, a, b, scale=coin_scale(theta, n, a, b))


@promise("coin_bias_variance")
@ordinary_coins
def test_coin_is_the_error(theta, n, a, b):
    """The two parts add up to the estimate's squared error, averaged over every possible outcome."""
    error = 0.0
    for heads in range(n + 1):
        chance = math.comb(n, heads) * theta**heads * (1 - theta) ** (n - heads)
        error += chance * ((heads + a - 1) / (n + a + b - 2) - theta) ** 2
    parts = student(theta, n, a, b)
    require_numbers(parts, 2)
    assert_close(parts.sum(), error, "the sum of the two parts")


@st.composite
def ordinary_ridges(draw):
    d, t = draw(st.integers(2, 4)), draw(st.integers(2, 5))
    X = draw(matrices(d + draw(st.integers(0, 3)), d, condition=30))
    return X, draw(arrays(d)), draw(arrays((t, d))), draw(magnitudes(0.05, 9)), draw(magnitudes(0.1, 20))


@st.composite
def any_ridges(draw):
    n, d, t, rng = draw(ANY_SIZES), draw(ANY_SIZES), draw(ANY_SIZES), draw(generators())
    X = draw(matrices(n, d) | awkward_arrays((n, d)))
    if rng.random() < 0.3:
        X[:, -1] = X[:, 0]
    gram_norm = np.linalg.norm(X, 2) ** 2 or 1.0
    alpha = float(f"{gram_norm * draw(magnitudes(1 / LARGEST_GRAM_TO_ALPHA, 1e4)):.2g}")
    noise_var = draw(magnitudes(1e-10, 1e6))
    return X, draw(awkward_arrays(d)), draw(awkward_arrays((t, d))), noise_var, alpha


def ridge_scales(X, w_true, X_test, noise_var, alpha):
    longest_test_row = np.sum(X_test**2, axis=1).max()
    least_eigenvalue = np.linalg.eigvalsh(X.T @ X)[0] + alpha
    return (
        float(CANCELLATION * longest_test_row * (w_true @ w_true)),
        float(0.1 * noise_var * longest_test_row / least_eigenvalue),
    )


@core("ridge_bias_variance")
@given(problem=ordinary_ridges())
def test_ridge_ordinary(problem):
    """It gives the squared bias and the variance of ridge's prediction at each test point."""
    agrees(*problem, scale=ridge_scales(*problem))


@corner("ridge_bias_variance")
@given(problem=any_ridges())
@example(problem=(wavy(2, 4), wavy(4), wavy(3, 4) + 1, 0.5, 0.1))
@example(problem=(wavy(1, 3), wavy(3), wavy(2, 3) + 1, 0.5, 2.0))
@example(problem=(wavy(3, 1), wavy(1), wavy(2, 1), 0.5, 2.0))
@example(problem=(wavy(3, 2), wavy(2), wavy(1, 2), 0.5, 2.0))
@example(problem=(wavy(1, 1), wavy(1), wavy(1, 1), 0.5, 2.0))
@example(problem=(np.zeros((3, 2)), wavy(2), wavy(2, 2), 0.5, 2.0))
@example(problem=(np.ones((3, 2)), wavy(2), wavy(2, 2), 0.5, 0.01))
@example(problem=(wavy(3, 2), np.zeros(2), wavy(2, 2), 0.5, 2.0))
@example(problem=(wavy(3, 2), wavy(2), wavy(2, 2), 0.0, 2.0))
@example(problem=(np.array([[2.0, 1.0], [-1.0, 3.0]]), wavy(2), wavy(3, 2), 0.5, 1e-10))
@example(problem=(1e-12 * wavy(3, 2), wavy(2), wavy(2, 2), 1e-24, 1e-25))
@example(problem=(1e10 * wavy(3, 2), wavy(2), wavy(2, 2), 1e20, 1e21))
@example(problem=(wavy(110, 12), wavy(12), wavy(15, 12) + 1, 0.5, 3.0))
@example(problem=(wavy(4, 2), wavy(2), wavy(110, 2), 0.5, 3.0))
@example(problem=(wavy(270, 2), wavy(2), wavy(3, 2), 0.5, 3.0))
@example(problem=(wavy(15, 36), wavy(36), wavy(2, 36) + 1, 0.5, 3.0))
def test_ridge_corners(problem):
    """It holds for wide and rank-deficient X, sizes of 1, no noise, and tiny and huge alpha."""
    agrees(*problem, scale=ridge_scales(*problem))


@promise("ridge_bias_variance")
@given(problem=ordinary_ridges())
def test_ridge_matches_refitting(problem):
    """It predicts the squared bias and variance found by refitting ridge to many noisy data sets."""
    X, w_true, X_test, noise_var, alpha = problem
    n, d = X.shape
    # These 2n noise vectors have exactly mean 0 and covariance noise_var * I.
    noises = math.sqrt(n * noise_var) * np.vstack([np.eye(n), -np.eye(n)])
    weights = np.linalg.solve(X.T @ X + alpha * np.eye(d), X.T @ (X @ w_true + noises).T)
    predictions = (X_test @ weights).T
    measured = reference.squared_bias(predictions, X_test @ w_true), predictions.var(axis=0)
    assert_close(student(*problem), measured, "(bias2, variance)", scale=ridge_scales(*problem))
