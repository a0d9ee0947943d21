"""The lasso: its prior, its objective, and the soft threshold."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, magnitudes

W, Y = np.array([1.5, -2.0]), np.array([2.0, -1.0, 4.5])
X3 = np.array([[0.5, 1.0], [2.0, -1.5], [-3.0, 2.5]])
MANY = np.random.default_rng(0).uniform(-1, 1, (1100, 3)).round(2)
LOG_OF_LEAST_FLOAT = -745


@st.composite
def vectors(draw, entries=arrays, shortest=2):
    return draw(entries(draw(st.integers(shortest, 7))))


@st.composite
def awkward_priors(draw):
    """Weights within a few scales of zero, at any scale."""
    scale = draw(magnitudes(1e-12, 1e12))
    return scale * draw(vectors(awkward_arrays, 1)).clip(-20, 20), scale


@core("laplace_log_prior")
@given(w=vectors(), scale=magnitudes(0.2, 10))
def test_log_prior(w, scale):
    """It adds up the log densities of the weights, with their constants."""
    agrees(w, scale, scale=10)


@corner("laplace_log_prior")
@given(case=awkward_priors())
@example(case=(W[1:], 2.0))
@example(case=(np.zeros(3), 0.5))
@example(case=(np.array([0.0, 3.0, -3.0, 3.0]), 1.0))
@example(case=(np.array([0.5, -300.0]), 1.0))
@example(case=(1e-14 * W, 1e-14))
@example(case=(W, 1e14))
@example(case=(MANY[:260, 0], 0.7))
@example(case=(W, 0.001))
@example(case=(MANY[:, :2].ravel(), 2.0))
def test_log_prior_corners(case):
    """It holds for one weight or thousands, zeros, a far outlier, and a tiny or large scale."""
    if reference.laplace_log_prior(*case) < LOG_OF_LEAST_FLOAT:
        got = student(*case)
        # A product can be formed in many ways, so no one set of outputs would match them all.
        infinite = isinstance(got, float) and np.isinf(got)
        require(not infinite, "The result is infinite, but the density is not 0.", "product_underflows")
    agrees(*case, scale=10)


@promise("laplace_log_prior")
@given(w=vectors(), scale=magnitudes(0.2, 10))
def test_prior_integrates_to_one(w, scale):
    """The density integrates to 1, and falls by a factor e for each scale that a weight moves out."""
    area = 2 * scale  # under exp(-|u| / scale), over the whole line
    assert_close(student(np.zeros(1), scale), -np.log(area), "the log density at zero", scale=10)
    lower = reference.laplace_log_prior(w, scale) - len(w)
    assert_close(student(w + scale * np.sign(w), scale), lower, "the log density further out", scale=10)


@st.composite
def points(draw, entries=arrays, fewest_rows=2, lams=None):
    """(w, X, y, lam)."""
    n, d = draw(st.integers(fewest_rows, 8)), draw(st.integers(1, 5))
    lam = draw(magnitudes(0.01, 10) if lams is None else lams)
    return draw(entries(d)), draw(entries((n, d))), draw(entries(n)), lam


def squares(w, X, y, _lam):
    return np.mean((np.abs(y) + np.abs(X) @ np.abs(w)) ** 2)


@core("lasso_objective")
@given(case=points())
def test_objective(case):
    """It adds the weighted L1 penalty to half the mean squared error."""
    agrees(*case, scale=squares(*case))


@corner("lasso_objective")
@given(case=points(awkward_arrays, 1, st.just(0.0) | magnitudes(1e-9, 1e9)))
@example(case=(W[1:], X3[:1, :1], Y[:1], 0.5))
@example(case=(W, X3[:1], Y[:1], 0.5))
@example(case=(Y, X3.T, W, 0.5))
@example(case=(W, X3, Y, 0.0))
@example(case=(W, X3, X3 @ W, 0.0))
@example(case=(0 * W, X3, Y, 0.5))
@example(case=(W * [0, 1], X3, Y, 1e9))
@example(case=(W, 0 * X3, 0 * Y, 1e-20))
@example(case=(1e-7 * W, X3, 1e-7 * Y, 1e-7))
@example(case=(W, MANY[:, :2], MANY[:, 2], 0.5))
@example(case=(MANY[:, 0], MANY.T, Y, 0.5))
def test_objective_corners(case):
    """It holds for one sample, wide X, lam = 0, zeros, and tiny or large values."""
    agrees(*case, scale=squares(*case))


@promise("lasso_objective")
@given(case=points())
def test_objective_is_a_log_posterior(case):
    """Per sample, it is the negative log posterior under unit noise and a Laplace prior."""
    w, X, y, lam = case
    n = len(y)
    scale = 1 / (n * lam)
    log_prior = reference.laplace_log_prior(w, scale) - reference.laplace_log_prior(0 * w, scale)
    log_likelihood = -np.sum((y - X @ w) ** 2) / 2
    assert_close(student(*case), -(log_likelihood + log_prior) / n, "the objective", scale=squares(*case))


MODELS = st.tuples(magnitudes(0.01, 20), magnitudes(0.01, 20), st.integers(2, 200))


@core("lambda_from_laplace")
@given(case=MODELS)
def test_lambda(case):
    """It gives the penalty weight that a Laplace prior stands for."""
    agrees(*case)


@corner("lambda_from_laplace")
@given(noise_var=magnitudes(1e-12, 1e12), scale=magnitudes(1e-12, 1e12), n=st.integers(1, 10**7))
@example(noise_var=0.5, scale=2.0, n=1)
@example(noise_var=1.0, scale=1.0, n=1)
@example(noise_var=3.0, scale=3.0, n=4)
@example(noise_var=1e-14, scale=1e14, n=10**9)
@example(noise_var=1e14, scale=1e-14, n=2)
def test_lambda_corners(noise_var, scale, n):
    """It holds for one sample, for very many, and for a tiny or large noise or scale."""
    agrees(noise_var, scale, n)


@promise("lambda_from_laplace")
@given(case=MODELS)
def test_lasso_is_the_map(case):
    """With your lam, the objective trades error against size exactly as the log posterior does."""
    noise_var, scale, n = case
    w, X, y = np.ones(1), np.ones((n, 1)), np.zeros(n)
    lost_likelihood = n / (2 * noise_var)
    lost_prior = reference.laplace_log_prior(0 * w, scale) - reference.laplace_log_prior(w, scale)
    lam = reference.lasso_objective(w, X, y, 0.0) * lost_prior / lost_likelihood
    assert_close(student(*case), lam, "lam")


@st.composite
def straddling(draw):
    """Entries on both sides of zero, and a threshold that only some of them clear."""
    threshold = draw(magnitudes(0.1, 3))
    inside = draw(arrays(draw(st.integers(1, 3)), -threshold, threshold))
    outside = draw(arrays(draw(st.integers(2, 4)), threshold, threshold + 5))
    outside[::2] *= -1
    return np.array(draw(st.permutations([*inside, *outside]))), threshold


@core("soft_threshold")
@given(case=straddling())
def test_soft_threshold(case):
    """It gives the minimiser for each entry, whether small or large, positive or negative."""
    agrees(*case, scale=case[1])


@corner("soft_threshold")
@given(z=vectors(awkward_arrays, 1), threshold=st.sampled_from([0.0, 1.0]) | magnitudes(1e-7, 1e6))
@example(z=W[1:], threshold=0.5)
@example(z=W, threshold=0.0)
@example(z=np.array([0.0, 2.0]), threshold=0.0)
@example(z=np.array([1.5, 0.0, -1.5, 4.0]), threshold=1.5)
@example(z=np.array([1.0001, -1.0001, 0.9999]), threshold=1.0)
@example(z=np.array([0.1, 2.7, -0.2]), threshold=1.0)
@example(z=Y, threshold=100.0)
@example(z=1e-13 * Y, threshold=1.5e-13)
@example(z=1e13 * Y, threshold=1.5e13)
@example(z=MANY[:, 0], threshold=0.3)
def test_soft_threshold_corners(z, threshold):
    """It holds for one entry, zeros, entries on the threshold, threshold 0, and tiny or large values."""
    agrees(z, threshold, scale=np.abs(z).max())


@promise("soft_threshold")
@given(case=straddling())
def test_soft_threshold_minimises(case):
    """Each result is the lowest of the places where its little objective can have a minimum."""
    z, threshold = case
    candidates = np.array([z - threshold, z + threshold, 0 * z])
    values = (candidates - z) ** 2 / 2 + threshold * np.abs(candidates)
    lowest = candidates[values.argmin(axis=0), np.arange(len(z))]
    assert_close(student(z, threshold), lowest, "the result", scale=100 * threshold)
