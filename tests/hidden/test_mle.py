"""Hidden checks of the unit on maximum likelihood."""

import math

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes, reals

# A search for the peak may stop just short of an end of [0, 1].
PEAK_SCALE = 0.5
FAR_FROM_ZERO = 1e8

counts = generators().map(lambda rng: int(rng.integers(1, 41)))
few_counts = st.just(0) | st.integers(0, 25)
thetas = reals(0.05, 0.95)
open_thetas = thetas | magnitudes(1e-10, 0.1) | magnitudes(1e-7, 0.1).map(lambda gap: 1 - gap)
samples = st.integers(2, 8).flatmap(lambda n: arrays(n, -3, 3))
fractional_ks = reals(0.1, 3.5).filter(lambda k: not k.is_integer())
means = reals(-2, 2)
variances = magnitudes(0.5, 9).filter(lambda var: var != 1)
# A long, lopsided sample whose joint density under N(0.1, 0.1) is still an ordinary float.
LONG_SAMPLE = 0.4 * np.sin(np.arange(1200.0)) + np.linspace(0, 0.2, 1200)
# Under a variance of 4, no point is far out, yet every power of the normalising constant leaves the floats.
WIDE_SAMPLE = (3 * np.sin(np.arange(1100.0))).round(1)


@st.composite
def normals_of_any_scale(draw):
    """(x, mean, var), with x a few deviations from the mean."""
    var = draw(magnitudes(1e-14, 1e14))
    centre = draw(st.just(0.0) | reals(-30, 30))
    n = draw(st.integers(1, 20))
    z = draw(arrays(n, -4, 4) | arrays(n, -2, 2).map(np.round))
    return (centre + z) * math.sqrt(var), centre * math.sqrt(var), var


@st.composite
def ordinary_sums(draw):
    """(weights, means, variances) of a few normals."""
    n = draw(st.integers(2, 6))
    return draw(arrays(n, -3, 3)), draw(arrays(n)), draw(arrays(n, 0.2, 9))


@st.composite
def awkward_sums(draw):
    """(weights, means, variances) with zeros, ties, and tiny or large entries."""
    n = draw(st.integers(1, 30))
    return draw(awkward_arrays(n)), draw(awkward_arrays(n)), np.abs(draw(awkward_arrays(n)))


def one_number(value, what):
    require(isinstance(value, int | float), f"{what} should be one number.")
    return value


def stays_finite(*arguments):
    """For a log-likelihood whose likelihood is too small for a float."""
    got = student(*arguments)
    # A product can be formed in many ways, so no one set of outputs would match them all.
    infinite = isinstance(got, float) and math.isinf(got)
    require(not infinite, "The result is infinite, but the data are possible.", mistake="product_underflows")


def variance_is_right(x):
    fit = student(x)
    return isinstance(fit, np.ndarray) and fit.shape == (2,) and math.isclose(fit[1], x.var(), rel_tol=1e-4)


@core("bernoulli_log_likelihood")
@given(theta=thetas, heads=counts, tails=counts)
def test_coin_likelihood_ordinary(theta, heads, tails):
    """It gives the log-likelihood of some heads and some tails."""
    agrees(theta, heads, tails)


@corner("bernoulli_log_likelihood", cases=2)
@given(theta=reals(0.3, 0.7), heads=st.integers(2500, 4000), tails=st.integers(2500, 4000))
@example(theta=0.0, heads=1, tails=4)
@example(theta=1.0, heads=4, tails=1)
def test_coin_likelihood_impossible(theta, heads, tails):
    """Data that theta makes impossible get -inf, and thousands of possible tosses do not."""
    if 0 < theta < 1:
        stays_finite(theta, heads, tails)
    else:
        got = student(theta, heads, tails)
        # Guards come in every size, so no one set of outputs would match them all.
        guarded = isinstance(got, float) and -math.inf < got < -10
        require(not guarded, "The result is finite, but the data are impossible.", mistake="theta_clipped")
    agrees(theta, heads, tails)


@corner("bernoulli_log_likelihood")
@given(theta=st.sampled_from([0.0, 1.0]) | open_thetas, heads=few_counts, tails=few_counts)
@example(theta=0.0, heads=0, tails=4)
@example(theta=1.0, heads=4, tails=0)
@example(theta=0.0, heads=1, tails=4)
@example(theta=1.0, heads=4, tails=1)
@example(theta=0.0, heads=3, tails=0)
@example(theta=1.0, heads=0, tails=3)
@example(theta=0.0, heads=0, tails=0)
@example(theta=1.0, heads=0, tails=0)
@example(theta=0.3, heads=0, tails=0)
@example(theta=0.3, heads=0, tails=4)
@example(theta=0.3, heads=4, tails=0)
@example(theta=1e-20, heads=1, tails=2)
@example(theta=1 - 2.0**-50, heads=2, tails=1)
@example(theta=0.5, heads=480, tails=500)
@example(theta=1e-3, heads=12, tails=70_000)
@example(theta=0.999, heads=70_000, tails=12)
@example(theta=0.3, heads=1500, tails=3500)
@example(theta=0.8, heads=4000, tails=1000)
def test_coin_likelihood_corners(theta, heads, tails):
    """It holds at and near theta = 0 and 1, for zero and large counts, and for impossible data."""
    agrees(theta, heads, tails, scale=1)


@promise("bernoulli_log_likelihood", cases=10)
@given(theta=thetas, first=st.tuples(counts, counts))
def test_coin_likelihood_splits_over_the_next_toss(theta, first):
    """The probabilities of the two ways to extend a sequence add up to its own probability."""
    heads, tails = first
    then_heads = one_number(student(theta, heads + 1, tails), "The log-likelihood")
    then_tails = one_number(student(theta, heads, tails + 1), "The log-likelihood")
    so_far = reference.bernoulli_log_likelihood(theta, heads, tails)
    assert_close(np.logaddexp(then_heads, then_tails), so_far, "the log of their sum", rtol=1e-5)


@core("bernoulli_score")
@given(theta=thetas, heads=counts, tails=counts)
def test_score_ordinary(theta, heads, tails):
    """It gives the slope of the log-likelihood."""
    agrees(theta, heads, tails, scale=(heads + tails) / (theta * (1 - theta)))


@corner("bernoulli_score")
@given(theta=open_thetas, heads=few_counts, tails=few_counts)
@example(theta=0.3, heads=0, tails=0)
@example(theta=0.3, heads=0, tails=4)
@example(theta=0.3, heads=4, tails=0)
@example(theta=0.5, heads=3, tails=3)
@example(theta=1e-20, heads=1, tails=2)
@example(theta=1 - 2.0**-50, heads=2, tails=1)
@example(theta=0.5, heads=480, tails=500)
@example(theta=1e-3, heads=12, tails=20_000)
@example(theta=0.999, heads=20_000, tails=12)
@example(theta=1e-6, heads=3, tails=1_200_000)
@example(theta=0.4, heads=1500, tails=3500)
@example(theta=0.5 + 4e-9, heads=1, tails=1)
def test_score_corners(theta, heads, tails):
    """It holds for zero and large counts, and for theta close to 0 or 1."""
    if min(heads, tails) > 1000:
        got = student(theta, heads, tails)
        undefined = isinstance(got, float) and math.isnan(got)
        require(not undefined, "The result is nan, but the slope is finite.", mistake="zero_over_zero")
    agrees(theta, heads, tails, scale=4 * (heads + tails))


@promise("bernoulli_score", cases=15)
@given(heads=counts, tails=counts)
def test_score_vanishes_at_the_mle(heads, tails):
    """It is zero at the maximum-likelihood estimate, positive below it and negative above."""
    peak = reference.bernoulli_mle(heads, tails)
    assert_close(student(peak, heads, tails), 0.0, "the score at the MLE", scale=heads / peak)
    below = one_number(student(peak / 2, heads, tails), "The score")
    above = one_number(student((peak + 1) / 2, heads, tails), "The score")
    require(below > 0 > above, "The log-likelihood should rise up to the MLE and fall after it.")


@core("bernoulli_mle")
@given(heads=counts, tails=counts)
def test_coin_mle_ordinary(heads, tails):
    """It finds the most likely theta after some heads and some tails."""
    agrees(heads, tails)


@corner("bernoulli_mle")
@given(heads=few_counts | st.integers(0, 5000), tails=few_counts | st.integers(0, 5000))
@example(heads=0, tails=0)
@example(heads=1, tails=0)
@example(heads=0, tails=1)
@example(heads=6, tails=0)
@example(heads=0, tails=6)
@example(heads=1, tails=1)
@example(heads=1, tails=1_200_000)
@example(heads=130_001, tails=70_000)
def test_coin_mle_corners(heads, tails):
    """It holds for one-sided tosses and large counts, and no tosses is a ValueError."""
    agrees(heads, tails, scale=PEAK_SCALE)


@promise("bernoulli_mle")
@given(heads=counts, tails=counts)
def test_coin_mle_is_a_peak(heads, tails):
    """The score vanishes at the estimate."""
    theta = one_number(student(heads, tails), "The estimate")
    require(0 < theta < 1, "With both heads and tails seen, the estimate lies strictly between 0 and 1.")
    # An estimate that is right to six digits leaves this much slope.
    scale = 2e3 * (heads + tails) ** 2 / tails
    assert_close(reference.bernoulli_score(theta, heads, tails), 0.0, "the score there", scale=scale)


@core("gaussian_pdf")
@given(x=samples, mean=means, var=variances)
def test_pdf_ordinary(x, mean, var):
    """It gives the density at each point."""
    agrees(x, mean, var)


@corner("gaussian_pdf")
@given(normal=normals_of_any_scale())
@example(normal=(np.array([2.0]), 0.5, 3.0))
@example(normal=(np.zeros(3), 0.0, 1.0))
@example(normal=(np.array([2.0, -1.0, 2.0]), 2.0, 0.01))
@example(normal=(np.array([-30.0, 30.0]), 0.0, 1.0))
@example(normal=(np.array([0.0, 100.0]), 0.0, 1.0))
@example(normal=(np.array([0.0, 3e-15]), 1e-15, 1e-30))
@example(normal=(np.array([0.0, 3e15]), 1e15, 1e30))
@example(normal=(np.array([1000.009, 999.992]), 1000.0, 1.0))
@example(normal=(LONG_SAMPLE, 0.1, 0.1))
def test_pdf_corners(normal):
    """It holds for one point and for many, far out in the tails, and for tiny or huge variances."""
    agrees(*normal)


@promise("gaussian_pdf")
@given(mean=means, var=variances)
def test_pdf_has_the_stated_moments(mean, var):
    """The density has area 1, and the mean and variance that it was given."""
    x, step = np.linspace(mean - 8 * math.sqrt(var), mean + 8 * math.sqrt(var), 25, retstep=True)
    density = student(x, mean, var)
    require(isinstance(density, np.ndarray) and density.shape == x.shape, "Give one density per point.")
    assert_close(step * density.sum(), 1.0, "the area under the density", rtol=1e-5)
    assert_close(step * density @ x, mean, "the density's mean", scale=1e4)
    assert_close(step * density @ (x - mean) ** 2, var, "the density's variance", rtol=1e-5)


@core("gaussian_log_likelihood")
@given(x=samples, mean=means, var=variances)
def test_normal_likelihood_ordinary(x, mean, var):
    """It gives the log-likelihood of a sample."""
    agrees(x, mean, var)


@corner("gaussian_log_likelihood")
@given(normal=normals_of_any_scale())
@example(normal=(np.array([2.0]), 0.5, 3.0))
@example(normal=(np.zeros(3), 0.0, 1.0))
@example(normal=(np.array([2.0, 2.0, 2.0]), 2.0, 0.01))
@example(normal=(np.array([0.0, 3e-15]), 1e-15, 1e-30))
@example(normal=(np.array([0.0, 3e15]), 1e15, 1e30))
@example(normal=(np.array([1000.009, 999.992]), 1000.0, 1.0))
@example(normal=(LONG_SAMPLE, 0.1, 0.1))
@example(normal=(WIDE_SAMPLE, 0.5, 4.0))
def test_normal_likelihood_corners(normal):
    """It holds for one point and for many, for ties, and for tiny or huge variances."""
    if len(normal[0]) == len(WIDE_SAMPLE):
        stays_finite(*normal)
    agrees(*normal, scale=10 * len(normal[0]))


@corner("gaussian_log_likelihood", cases=20)
@given(x=samples, mean=means, var=variances, z=reals(40, 100) | reals(-100, -40))
@example(x=np.array([]), mean=0.0, var=1.0, z=100.0)
@example(x=np.array([0.5, 2.0]), mean=1.0, var=4.0, z=-100.0)
@example(x=WIDE_SAMPLE, mean=0.5, var=4.0, z=1.0)
def test_normal_likelihood_robust(x, mean, var, z):
    """It stays right for over a thousand points, and for a point up to 100 standard deviations out."""
    agrees(np.append(x, mean + z * math.sqrt(var)), mean, var)


@promise("gaussian_log_likelihood")
@given(x=samples, mean=means, var=variances)
def test_normal_likelihood_multiplies_densities(x, mean, var):
    """It is the log of the product of the points' densities."""
    joint = np.prod(reference.gaussian_pdf(x, mean, var))
    assert_close(student(x, mean, var), math.log(joint), "the log-likelihood")


@core("gaussian_mle")
@given(x=st.integers(2, 12).flatmap(arrays))
def test_normal_mle_ordinary(x):
    """It finds the most likely mean and variance."""
    agrees(x, scale=(5, 25))


@corner("gaussian_mle")
@given(x=st.integers(1, 40).flatmap(awkward_arrays))
@example(x=np.array([3.0]))
@example(x=np.zeros(4))
@example(x=np.full(3, 0.1))
@example(x=np.array([-2.0, 2.0]))
@example(x=np.array([5.0, 1.0, 5.0, 0.0]))
@example(x=np.array([1e-20, -2e-20, 7e-20]))
@example(x=np.array([1e20, -2e20, 7e20]))
@example(x=np.append(np.zeros(30), 50.0))
@example(x=LONG_SAMPLE)
def test_normal_mle_corners(x):
    """It holds for one point and for many, for equal points, and for tiny or huge data."""
    size = np.abs(x).max()
    agrees(x, scale=(size, size**2))


@corner("gaussian_mle", cases=6)
@given(x=st.integers(6, 40).flatmap(lambda n: arrays(n, -2, 2)).map(lambda x: x + FAR_FROM_ZERO))
@example(x=np.array([-1.0, 0.0, 1.5]) + FAR_FROM_ZERO)
@example(x=np.array([-1.25, 0.5, 1.0, 0.25]) - FAR_FROM_ZERO)
def test_normal_mle_robust(x):
    """The variance keeps 4 digits for data of spread 1 near 1e8."""
    near_zero = x - x[0]
    # Rounding noise differs from one program to the next, so no one set of outputs would match it.
    require(
        variance_is_right(x) or not variance_is_right(near_zero),
        "The variance is wrong here, though it is right for the same data moved close to 0.",
        mistake="cancellation",
    )
    agrees(x, rtol=1e-4)


@promise("gaussian_mle")
@given(x=st.integers(4, 12).flatmap(arrays))
def test_normal_mle_is_a_peak(x):
    """No nearby mean or variance makes the sample more likely."""
    fit = student(x)
    require(isinstance(fit, np.ndarray) and fit.shape == (2,), "Give a pair of numbers, (mean, var).")
    mean, var = fit
    require(var > 0, "The variance of distinct points should be positive.")
    best = reference.gaussian_log_likelihood(x, mean, var)
    step = 1e-3 * math.sqrt(var)
    for rival in [(mean - step, var), (mean + step, var), (mean, var * 0.999), (mean, var * 1.001)]:
        require(
            reference.gaussian_log_likelihood(x, *rival) < best,
            "A slightly different mean or variance has a higher likelihood than yours.",
        )


@core("normal_coverage")
@given(k=fractional_ks)
def test_coverage_ordinary(k):
    """It gives the probability of landing within k standard deviations."""
    agrees(k)


@corner("normal_coverage")
@given(k=magnitudes(1e-9, 1) | reals(3, 8))
@example(k=0.0)
@example(k=5e-13)
@example(k=1e-9)
@example(k=1.0)
@example(k=2.0)
@example(k=3.0)
@example(k=4.5)
@example(k=40.0)
def test_coverage_corners(k):
    """It holds for k = 0, for tiny k, for whole k and far out in the tails."""
    # A tiny difference of two probabilities near 1/2 keeps their rounding error.
    agrees(k, scale=1e-5)


@promise("normal_coverage")
@given(k=fractional_ks)
def test_coverage_is_an_area(k):
    """It is the area under the standard normal density between -k and k."""
    nodes, weights = np.polynomial.legendre.leggauss(24)
    area = k * weights @ reference.gaussian_pdf(k * nodes, 0.0, 1.0)
    assert_close(student(k), area, "the probability")


def _scales(weights, means, _variances):
    size = np.abs(weights) @ np.abs(means)
    # A variance that is found from the second moment keeps the rounding error of the squared mean.
    return size, 1e-4 * size**2


@core("combine_normals")
@given(normals=ordinary_sums())
def test_combine_ordinary(normals):
    """It gives the mean and variance of a weighted sum."""
    agrees(*normals, scale=_scales(*normals))


@corner("combine_normals")
@given(normals=awkward_sums())
@example(normals=(np.array([-3.0]), np.array([2.0]), np.array([4.0])))
@example(normals=(np.array([1.0, -1.0]), np.array([2.0, 2.0]), np.array([3.0, 3.0])))
@example(normals=(np.zeros(2), np.array([1.0, 2.0]), np.array([3.0, 4.0])))
@example(normals=(np.array([2.0, 3.0]), np.array([1.0, 2.0]), np.array([0.0, 4.0])))
@example(normals=(np.array([2.0, 3.0]), np.array([1.0, 2.0]), np.zeros(2)))
@example(normals=(np.array([0.25, 0.75]), np.array([1.0, 2.0]), np.array([3.0, 4.0])))
@example(normals=(np.array([2.0, -3.0]), np.array([1e-9, 2e-9]), np.array([3e-18, 4e-18])))
@example(normals=(np.full(1200, 1 / 1200), LONG_SAMPLE, LONG_SAMPLE**2))
@example(normals=(np.array([2e-15, -3e-15]), np.array([1e15, 2e15]), np.array([3e30, 4e30])))
@example(normals=(np.array([2e15, -3e15]), np.array([1e-15, 2e-15]), np.array([3e-30, 4e-30])))
def test_combine_corners(normals):
    """It holds for one term and for many, for zero weights or variances, and at any scale."""
    agrees(*normals, scale=_scales(*normals))


@promise("combine_normals")
@given(normals=ordinary_sums())
def test_combine_matches_two_point_variables(normals):
    """Independent variables of another shape, with these means and variances, add up the same way."""
    weights, means, variances = normals
    signs = 2 * np.indices((2,) * len(weights)).reshape(len(weights), -1).T - 1
    sums = (means + signs * np.sqrt(variances)) @ weights
    assert_close(student(*normals), (sums.mean(), sums.var()), "(mean, var)", scale=100)
