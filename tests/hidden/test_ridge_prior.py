"""Ridge: the penalty as a prior, the posterior, and predictions."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, magnitudes, matrices

ONE, TALL = np.array([[-1.5]]), np.array([[1.0, 0.5], [2.0, -1.0], [-3.0, 2.5]])
W, Y = np.array([1.5, -2.0]), np.array([2.0, -1.0, 4.5])
COV = np.array([[0.5, -0.2], [-0.2, 0.3]])
LONG = np.random.default_rng(2).uniform(-2, 3, (260, 3)).round(2)
BROAD = np.random.default_rng(3).uniform(-1, 1, (12, 35)).round(2)
THOUSAND = np.random.default_rng(4).uniform(-3, 3, (1000, 2)).round(1)
LOG_OF_LEAST_FLOAT = -745


@st.composite
def models(draw):
    """(X, y, noise_var, prior_var)."""
    d = draw(st.integers(1, 5))
    n = draw(st.integers(max(d, 2), 9))
    return draw(matrices(n, d, 20)), draw(arrays(n)), draw(magnitudes(0.1, 5)), draw(magnitudes(0.1, 5))


@st.composite
def joint_points(draw):
    """Plausible data: only the corner check makes a product of the densities underflow."""
    X, _, noise_var, prior_var = draw(models())
    w = draw(arrays(X.shape[1], -2, 2))
    return w, X, (X @ w + draw(arrays(len(X), -2, 2))).round(2), noise_var, prior_var


@st.composite
def awkward_joint_points(draw):
    n, d = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    noise_var, prior_var = draw(magnitudes(1e-12, 1e12)), draw(magnitudes(1e-12, 1e12))
    w, X, noise = (draw(awkward_arrays(shape)).clip(-5, 5) for shape in (d, (n, d), n))
    w, X = w * prior_var**0.5, X * (noise_var / prior_var) ** 0.5
    return w, X, X @ w + noise * noise_var**0.5, noise_var, prior_var


@core("linear_log_joint")
@given(case=joint_points())
def test_log_joint(case):
    """It adds the log-likelihood and the log prior, with their constants."""
    agrees(*case, scale=100)


@corner("linear_log_joint")
@given(case=awkward_joint_points())
@example(case=(W[:1], ONE, Y[:1], 0.5, 2.0))
@example(case=(Y, TALL.T, W, 3.0, 2.0))
@example(case=(0 * W, TALL, 0 * Y, 1.0, 1.0))
@example(case=(W, TALL, TALL @ W, 0.01, 2.0))
@example(case=(W, TALL, TALL @ W + [0, 0, 25], 1.0, 2.0))
@example(case=(10 * W, 0 * TALL, Y, 2.0, 1.0))
@example(case=(1e-7 * W, TALL, 1e-7 * Y, 4e-14, 1e-14))
@example(case=(1e7 * W, TALL, 1e7 * Y, 4e14, 1e14))
@example(case=(W / 5, LONG[:130, :2], LONG[:130, 2], 2.0, 0.5))
@example(case=(BROAD[0], BROAD, BROAD[:, 0], 2.0, 0.5))
@example(case=(W, TALL, TALL @ W + [0, 0, 100], 1.0, 2.0))
@example(case=(np.array([1.0, -50.0]), TALL * [1, 0], Y, 4.0, 0.25))
@example(case=(W[:1], THOUSAND[:, :1], THOUSAND[:, 1], 9.0, 2.0))
@example(case=(THOUSAND[:, 0], THOUSAND.T[1:] / 100, Y[:1], 2.0, 9.0))
def test_log_joint_corners(case):
    """It holds for one sample or a thousand, wide X, zeros, far outliers, and tiny or large variances."""
    if reference.linear_log_joint(*case) < LOG_OF_LEAST_FLOAT:
        got = student(*case)
        # A product can be formed in many ways, so no one set of outputs would match them all.
        infinite = isinstance(got, float) and np.isinf(got)
        require(not infinite, "The result is infinite, but the density is not 0.", "product_underflows")
    agrees(*case, scale=100)


@promise("linear_log_joint")
@given(case=joint_points())
def test_log_joint_ranks_weights_as_ridge_does(case):
    """From any weights to the ridge fit, it rises in step with the fall of the ridge objective."""
    w, X, y, noise_var, prior_var = case
    n = len(y)
    lam = reference.lambda_from_prior(noise_var, prior_var, n)
    best = reference.ridge_closed_form(X, y, n * lam)
    fall = reference.ridge_objective(w, X, y, lam) - reference.ridge_objective(best, X, y, lam)
    peak = reference.linear_log_joint(*case) + fall * n / (2 * noise_var)
    assert_close(student(best, *case[1:]), peak, "the log joint at the ridge fit", scale=1e3)


@core("lambda_from_prior")
@given(noise_var=magnitudes(0.01, 20), prior_var=magnitudes(0.01, 20), n=st.integers(2, 200))
def test_lambda(noise_var, prior_var, n):
    """It gives the penalty weight that a normal prior stands for."""
    agrees(noise_var, prior_var, n)


@corner("lambda_from_prior")
@given(case=st.tuples(magnitudes(1e-12, 1e12), magnitudes(1e-12, 1e12), st.integers(1, 10**7)))
@example(case=(0.5, 2.0, 1))
@example(case=(1.0, 1.0, 1))
@example(case=(3.0, 3.0, 4))
@example(case=(1e-14, 1e14, 10**9))
@example(case=(1e14, 1e-14, 2))
def test_lambda_corners(case):
    """It holds for one sample, for very many, and for tiny or large variances."""
    agrees(*case)


def penalty_that_stops_at(w, X, y):
    """The lam at which the ridge objective has no slope along w."""
    return -reference.ridge_gradient(w, X, y, 0.0) @ w / (2 * w @ w)


@st.composite
def informative_models(draw):
    """Models whose posterior mean is well away from zero."""
    X, _, noise_var, prior_var = draw(models())
    return X, X @ draw(arrays(X.shape[1], 1, 3)), noise_var, prior_var


@promise("lambda_from_prior")
@given(case=informative_models())
def test_ridge_is_the_map(case):
    """With your lam, the ridge objective is least at the posterior's peak."""
    X, y, noise_var, prior_var = case
    lam = penalty_that_stops_at(reference.linear_posterior(*case)[0], X, y)
    assert_close(student(noise_var, prior_var, len(y)), lam, "lam")


@core("prior_var_from_alpha")
@given(noise_var=magnitudes(0.01, 20), alpha=magnitudes(0.01, 20))
def test_prior_var(noise_var, alpha):
    """It gives the prior variance that an alpha stands for."""
    agrees(noise_var, alpha)


@corner("prior_var_from_alpha")
@given(case=st.tuples(magnitudes(1e-12, 1e12), magnitudes(1e-12, 1e12)))
@example(case=(1.0, 1.0))
@example(case=(0.04, 0.1))
@example(case=(3.0, 3.0))
@example(case=(1e-14, 1e14))
@example(case=(1e14, 1e-14))
def test_prior_var_corners(case):
    """It holds when the noise or the penalty is tiny or large."""
    agrees(*case)


@promise("prior_var_from_alpha")
@given(case=informative_models())
def test_prior_reproduces_ridge(case):
    """Given the alpha whose ridge fit is a posterior's peak, it recovers the prior behind it."""
    X, y, noise_var, prior_var = case
    alpha = len(y) * penalty_that_stops_at(reference.linear_posterior(*case)[0], X, y)
    assert_close(student(noise_var, float(alpha)), prior_var, "the prior variance")


def posterior_scales(X, y, noise_var, prior_var):
    size = np.linalg.norm(X, 2)
    # The dual form reaches the covariance by subtracting from the prior's.
    return 10 * size * np.linalg.norm(y) / (size**2 + noise_var / prior_var), prior_var


@st.composite
def awkward_models(draw):
    shape = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    X, noise_var = draw(awkward_arrays(shape) | matrices(*shape)), draw(magnitudes(1e-10, 1e10))
    # With a vaguer prior than this, the primal or the dual form would lose its digits.
    prior_var = noise_var / float(np.sum(X**2) or 1) * draw(magnitudes(1e-6, 3e4))
    return X, draw(awkward_arrays(len(X))), noise_var, prior_var


@core("linear_posterior")
@given(case=models())
def test_posterior(case):
    """It gives the mean and the covariance of the weights, given the data."""
    agrees(*case, scale=posterior_scales(*case))


@corner("linear_posterior")
@given(case=awkward_models())
@example(case=(ONE, Y[:1], 0.3, 2.0))
@example(case=(TALL[:1], Y[:1], 0.3, 2.0))
@example(case=(TALL[:, :1], Y, 0.3, 2.0))
@example(case=(TALL.T, W, 0.3, 2.0))
@example(case=(TALL.T, W, 0.3, 200.0))
@example(case=(TALL[:, [0, 1, 0]], Y, 0.3, 2.0))
@example(case=(TALL * [1, 0], Y, 0.3, 2.0))
@example(case=(0 * TALL, Y, 0.3, 2.0))
@example(case=(TALL, 0 * Y, 1.0, 1.0))
@example(case=(1e-7 * TALL, Y, 1e-14, 2.0))
@example(case=(TALL, Y, 1e-14, 2e-14))
@example(case=(TALL, Y, 1e14, 2e14))
@example(case=(TALL, Y, 0.3, 1e-10))
@example(case=(LONG[:, :2], LONG[:, 2], 3.0, 0.5))
@example(case=(BROAD[:, 1:], BROAD[:, 0], 0.3, 2.0))
def test_posterior_corners(case):
    """It holds for one sample, wide X, repeated or zero columns, and tiny or large variances."""
    agrees(*case, scale=posterior_scales(*case))


@promise("linear_posterior")
@given(case=models())
def test_posterior_is_ridge_with_error_bars(case):
    """Its mean is the ridge fit, and its covariance is what the samples leave of the prior's."""
    X, y, noise_var, prior_var = case
    cov = prior_var * np.eye(X.shape[1])
    for row in X:
        cov -= np.outer(cov @ row, cov @ row) / (row @ cov @ row + noise_var)
    best = reference.ridge_closed_form(X, y, noise_var / prior_var)
    assert_close(student(*case), (best, cov), "the posterior", scale=posterior_scales(*case))


@st.composite
def forecasts(draw):
    """(X_new, mean, cov, noise_var)."""
    t, d = draw(st.integers(2, 6)), draw(st.integers(1, 5))
    root = draw(arrays((d, d), -1, 1))
    cov = (root @ root.T + 0.2 * np.eye(d)).round(2)
    return draw(arrays((t, d), -3, 3)), draw(arrays(d)), cov, draw(magnitudes(0.05, 5))


@st.composite
def awkward_forecasts(draw):
    _, mean, cov, _ = draw(forecasts())
    X_new = draw(awkward_arrays((draw(st.integers(1, 6)), len(mean))))
    noise_var = draw(st.just(0.0) | magnitudes(1e-12, 1e12))
    return X_new, draw(awkward_arrays(len(mean))), cov * draw(magnitudes(1e-12, 1e12)), noise_var


def predictive_agrees(X_new, mean, cov, noise_var):
    means = np.max(np.abs(X_new) @ np.abs(mean))
    agrees(X_new, mean, cov, noise_var, scale=(means, 0))


@core("linear_predictive")
@given(case=forecasts())
def test_predictive(case):
    """It gives the mean and the variance of a new observation at each test point."""
    predictive_agrees(*case)


@corner("linear_predictive")
@given(case=awkward_forecasts())
@example(case=(ONE, W[:1], COV[:1, :1], 0.5))
@example(case=(TALL[:1], W, COV, 0.5))
@example(case=(TALL[[1, 0, 1]], W, COV, 0.5))
@example(case=(0 * TALL, W, COV, 0.5))
@example(case=(TALL, 0 * W, np.eye(2), 0.0))
@example(case=(TALL, 1e-7 * W, 1e-14 * COV, 1e-14))
@example(case=(TALL, 1e7 * W, 1e14 * COV, 1e14))
@example(case=(LONG[:, :2], W, COV, 0.5))
@example(case=(BROAD[:2], BROAD[2], np.eye(35) + 0.5, 0.5))
def test_predictive_corners(case):
    """It holds for one test point, repeated or zero rows, no noise, and tiny or large variances."""
    predictive_agrees(*case)


@promise("linear_predictive")
@given(case=forecasts())
def test_predictive_averages_over_weights(case):
    """It matches the spread of predictions over weights with that mean and covariance, plus noise."""
    X_new, mean, cov, noise_var = case
    # These 2d weight vectors have exactly the posterior's mean and covariance.
    steps = np.linalg.cholesky(len(mean) * cov).T
    predictions = (mean + np.vstack([steps, -steps])) @ X_new.T
    moments = predictions.mean(axis=0), predictions.var(axis=0) + noise_var
    assert_close(student(*case), moments, "the prediction", scale=(np.abs(predictions).max(), 0))
