"""Hidden checks of the unit on priors and MAP."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes, reals

# A search for the mode may stop just short of an end of [0, 1].
MODE_SCALE = 0.5
# A tiny share that is found as 1 minus the other share keeps the rounding error of 1.
SHARE_SCALE = 1e-5
# Sums of these are exact, so a nearly flat posterior loses no digits however it is worked out.
NEARLY_FLAT = {"a": 1 + 2.0**-44, "b": 1 + 3 * 2.0**-44}

counts = generators().map(lambda rng: int(rng.integers(1, 41)))
any_counts = st.just(0) | st.integers(0, 5) | magnitudes(1, 5000).map(round)
thetas = reals(0.05, 0.95)
shapes = reals(1.1, 12)
shapes_from_one = st.just(1.0) | magnitudes(1e-4, 1e6).map(lambda excess: 1 + excess)
positive_shapes = st.just(1.0) | reals(0, 1) | magnitudes(1e-8, 1e6)
samples = st.integers(2, 9).flatmap(arrays)
variances = magnitudes(0.2, 9).filter(lambda var: var != 1)


@core("beta_log_pdf")
@given(theta=thetas, a=shapes, b=shapes)
def test_log_pdf_ordinary(theta, a, b):
    """It gives the log density of a Beta with one peak."""
    agrees(theta, a, b, scale=a + b)


# The density itself stays inside the range of a float here: only the robust check leaves it.
@corner("beta_log_pdf")
@given(
    theta=thetas | magnitudes(1e-12, 0.1) | magnitudes(1e-12, 0.1).map(lambda gap: 1 - gap),
    a=st.just(1.0) | reals(0, 1) | magnitudes(1e-8, 20),
    b=st.just(1.0) | reals(0, 1) | magnitudes(1e-8, 20),
)
@example(theta=0.3, a=1.0, b=1.0)
@example(theta=0.3, a=1.0, b=4.0)
@example(theta=0.3, a=4.0, b=1.0)
@example(theta=0.5, a=2.0, b=2.0)
@example(theta=0.2, a=0.5, b=0.5)
@example(theta=0.4, a=1e-20, b=3e-20)
@example(theta=1e-20, a=2.0, b=3.0)
@example(theta=1e-30, a=0.5, b=3.0)
@example(theta=1 - 2.0**-50, a=3.0, b=2.0)
@example(theta=0.6, a=70.5, b=45.0)
def test_log_pdf_corners(theta, a, b):
    """It holds for flat and U-shaped densities, and for theta close to 0 or 1."""
    agrees(theta, a, b, scale=a + b + 1)


@corner("beta_log_pdf")
@given(theta=thetas, a=magnitudes(100, 1e4), b=magnitudes(0.1, 1e4))
@example(theta=0.5, a=200.0, b=200.0)
@example(theta=0.5, a=1e4, b=1e4)
@example(theta=0.01, a=1e4, b=2.0)
@example(theta=0.99, a=0.5, b=1e4)
@example(theta=1e-4, a=2.0, b=1e4)
@example(theta=0.45, a=1200.5, b=1500.0)
def test_log_pdf_robust(theta, a, b):
    """It stays right for a and b up to 1e4."""
    agrees(theta, a, b, scale=a + b)


@promise("beta_log_pdf", cases=8)
@given(a=st.integers(2, 5).map(float), b=st.integers(2, 5).map(float))
def test_log_pdf_has_unit_area(a, b):
    """The area under the density is 1."""
    # Five Gauss-Legendre nodes integrate these polynomials exactly.
    nodes, weights = np.polynomial.legendre.leggauss(5)
    logs = [student(float(node + 1) / 2, a, b) for node in nodes]
    require(all(isinstance(log, int | float) for log in logs), "Each log density should be one number.")
    assert_close(np.exp(logs) @ weights / 2, 1.0, "the area under the density", rtol=1e-5)


@core("beta_posterior")
@given(heads=counts, tails=counts, a=shapes, b=shapes)
def test_posterior_ordinary(heads, tails, a, b):
    """It gives the posterior's two parameters after some heads and some tails."""
    agrees(heads, tails, a, b)


@corner("beta_posterior")
@given(heads=any_counts, tails=any_counts, a=positive_shapes, b=positive_shapes)
@example(heads=0, tails=0, a=2.0, b=3.0)
@example(heads=0, tails=0, a=1.0, b=1.0)
@example(heads=4, tails=0, a=0.5, b=0.5)
@example(heads=0, tails=4, a=0.5, b=0.5)
@example(heads=3, tails=3, a=1.0, b=1.0)
@example(heads=0, tails=0, a=1e-8, b=3e-8)
@example(heads=70_000, tails=130_000, a=2.5, b=1e6)
@example(heads=1_200_000, tails=3, a=2.5, b=1e15)
def test_posterior_corners(heads, tails, a, b):
    """It holds with no tosses, with one-sided tosses, and for very weak or strong priors."""
    agrees(heads, tails, a, b)


@promise("beta_posterior")
@given(first=st.tuples(counts, counts), second=st.tuples(counts, counts), a=shapes, b=shapes)
def test_posterior_is_the_next_prior(first, second, a, b):
    """Learning from two batches in turn is the same as learning from both at once."""
    in_turn = student(*second, *reference.beta_posterior(*first, a, b))
    at_once = reference.beta_posterior(first[0] + second[0], first[1] + second[1], a, b)
    assert_close(in_turn, at_once, "the posterior after the second batch")


@core("beta_map")
@given(heads=counts, tails=counts, a=shapes, b=shapes)
def test_map_ordinary(heads, tails, a, b):
    """It finds the posterior's peak after some heads and some tails."""
    agrees(heads, tails, a, b)


@corner("beta_map")
@given(heads=any_counts, tails=any_counts, a=shapes_from_one, b=shapes_from_one)
@example(heads=0, tails=0, a=1.0, b=1.0)
@example(heads=0, tails=0, a=3.0, b=2.0)
@example(heads=0, tails=0, a=2.0, b=2.0)
@example(heads=0, tails=0, a=1.0, b=2.0)
@example(heads=0, tails=0, a=2.0, b=1.0)
@example(heads=0, tails=0, a=1.25, b=1.5)
@example(heads=0, tails=0, **NEARLY_FLAT)
@example(heads=1, tails=0, a=1.0, b=1.0)
@example(heads=0, tails=1, a=1.0, b=1.0)
@example(heads=7, tails=3, a=1.0, b=1.0)
@example(heads=3, tails=3, a=1.0, b=1.0)
@example(heads=5, tails=0, a=2.0, b=2.0)
@example(heads=0, tails=5, a=2.0, b=2.0)
@example(heads=1, tails=1_200_000, a=1.5, b=2.0)
@example(heads=3, tails=1, a=1e9, b=3e9)
def test_map_corners(heads, tails, a, b):
    """It holds with no tosses and with a peak at 0 or 1, and only a flat posterior is a ValueError."""
    agrees(heads, tails, a, b, scale=MODE_SCALE)


@promise("beta_map")
@given(heads=counts, tails=counts)
def test_map_under_a_flat_prior(heads, tails):
    """As the prior becomes flat, the MAP becomes the maximum-likelihood estimate."""
    estimate = student(heads, tails, *NEARLY_FLAT.values())
    assert_close(estimate, heads / (heads + tails), "the MAP under an almost flat prior", rtol=1e-5)


@promise("beta_map", cases=10)
@given(heads=st.integers(1, 9), tails=st.integers(1, 9), a=reals(1.1, 5), b=reals(1.1, 5))
def test_map_forgets_the_prior(heads, tails, a, b):
    """After thousands of tosses the prior has washed out."""
    estimate = student(2000 * heads, 2000 * tails, a, b)
    assert_close(estimate, heads / (heads + tails), "the MAP after thousands of tosses", rtol=5e-3)


@core("prior_weight")
@given(n=counts.map(lambda count: count + 1), a=shapes, b=shapes)
def test_weight_ordinary(n, a, b):
    """It gives the prior's share in the MAP."""
    agrees(n, a, b)


@corner("prior_weight")
@given(
    n=any_counts.map(lambda count: count + 1),
    prior=st.tuples(shapes_from_one, shapes_from_one).filter(lambda prior: sum(prior) > 2),
)
@example(n=1, prior=(2.0, 2.0))
@example(n=5, prior=(1.0, 3.0))
@example(n=5, prior=(3.0, 1.0))
@example(n=4, prior=(1.25, 1.5))
@example(n=1, prior=tuple(NEARLY_FLAT.values()))
@example(n=10**7, prior=(2.0, 2.0))
@example(n=3, prior=(1e9, 3e9))
@example(n=10**10, prior=(2.0, 5.0))
def test_weight_corners(n, prior):
    """It holds for one toss and for millions, and for very weak or strong priors."""
    agrees(n, *prior, scale=SHARE_SCALE)


@promise("prior_weight")
@given(heads=counts, tails=counts, a=shapes, b=shapes)
def test_weight_blends_to_the_map(heads, tails, a, b):
    """Blending the prior's mode and the MLE with this weight gives the MAP."""
    kappa = student(heads + tails, a, b)
    require(isinstance(kappa, int | float), "The weight should be one number.")
    blend = kappa * reference.beta_map(0, 0, a, b) + (1 - kappa) * heads / (heads + tails)
    assert_close(blend, reference.beta_map(heads, tails, a, b), "the blend", rtol=1e-5)


@core("posterior_predictive")
@given(heads=counts, tails=counts, a=shapes, b=shapes)
def test_predictive_ordinary(heads, tails, a, b):
    """It gives the probability of heads after some heads and some tails."""
    agrees(heads, tails, a, b)


@corner("posterior_predictive")
@given(heads=any_counts, tails=any_counts, a=positive_shapes, b=positive_shapes)
@example(heads=0, tails=0, a=2.0, b=3.0)
@example(heads=0, tails=0, a=1.0, b=1.0)
@example(heads=0, tails=0, a=0.2, b=0.3)
@example(heads=0, tails=0, a=1e-8, b=3e-8)
@example(heads=5, tails=0, a=1.0, b=1.0)
@example(heads=0, tails=5, a=0.5, b=0.5)
@example(heads=0, tails=50, a=1e-11, b=1.0)
@example(heads=3, tails=3, a=1.0, b=1.0)
@example(heads=70_000, tails=130_000, a=2.5, b=30.0)
@example(heads=1, tails=1_200_000, a=2.5, b=30.0)
@example(heads=3, tails=1, a=1e6, b=3e6)
def test_predictive_corners(heads, tails, a, b):
    """It holds with no tosses, with one-sided tosses, and for very weak or strong priors."""
    agrees(heads, tails, a, b, scale=SHARE_SCALE)


@promise("posterior_predictive")
@given(heads=counts, tails=counts, a=st.integers(2, 9).map(float), b=st.integers(2, 9).map(float))
def test_predictive_averages_over_the_posterior(heads, tails, a, b):
    """It is the chance of heads averaged over every theta that the posterior allows."""
    thetas = (np.arange(2000) + 0.5) / 2000
    posterior = thetas ** (heads + a - 1) * (1 - thetas) ** (tails + b - 1)
    average = np.average(thetas, weights=posterior)
    assert_close(student(heads, tails, a, b), average, "the probability of heads", rtol=1e-5)


@core("gaussian_mean_map")
@given(x=samples, noise_var=variances, prior_mean=reals(-5, 5), prior_var=variances)
def test_mean_map_ordinary(x, noise_var, prior_mean, prior_var):
    """It finds the peak of the posterior of the mean."""
    agrees(x, noise_var, prior_mean, prior_var, scale=5)


@corner("gaussian_mean_map")
@given(
    x=st.integers(1, 40).flatmap(awkward_arrays),
    noise_var=magnitudes(1e-3, 1e3),
    prior_mean=st.just(0.0) | reals(-50, 50),
    prior_var=magnitudes(1e-3, 1e3),
)
@example(x=np.array([3.0]), noise_var=2.0, prior_mean=-1.0, prior_var=0.5)
@example(x=np.array([2.0, 2.0, 2.0]), noise_var=1.0, prior_mean=0.0, prior_var=1.0)
@example(x=np.array([2.0, 2.0, 5.0]), noise_var=2.0, prior_mean=3.0, prior_var=2.0)
@example(x=np.zeros(3), noise_var=2.0, prior_mean=4.0, prior_var=3.0)
@example(x=np.zeros(2), noise_var=2.0, prior_mean=0.0, prior_var=3.0)
@example(x=np.array([1.0, 4.0]), noise_var=3e-30, prior_mean=-2.0, prior_var=1e-30)
@example(x=np.array([1.0, 4.0]), noise_var=3e30, prior_mean=-2.0, prior_var=1e30)
@example(x=np.array([1.0, 4.0]), noise_var=1.0, prior_mean=-2.0, prior_var=1e-9)
@example(x=np.array([1.0, 4.0]), noise_var=1.0, prior_mean=-2.0, prior_var=1e8)
@example(x=np.array([1e-15, 4e-15]), noise_var=2.0, prior_mean=-2e-15, prior_var=3.0)
@example(x=np.array([1e8, 4e8]), noise_var=2.0, prior_mean=-2e8, prior_var=3.0)
@example(x=np.linspace(-1, 2, 1200) ** 2, noise_var=50.0, prior_mean=-2.0, prior_var=0.1)
@example(x=np.array([1.0, 4.0]), noise_var=1.0, prior_mean=0.0, prior_var=1e-7)
@example(x=np.array([-1.0, 1.0]), noise_var=1.0, prior_mean=-2.0, prior_var=1e7)
def test_mean_map_corners(x, noise_var, prior_mean, prior_var):
    """It holds for one sample and for many, for zeros and ties, and for tiny or huge variances."""
    agrees(x, noise_var, prior_mean, prior_var, scale=max(np.abs(x).max(), abs(prior_mean)))


@promise("gaussian_mean_map")
@given(x=samples, noise_var=variances, prior_mean=reals(-5, 5), prior_var=variances)
def test_mean_map_is_a_peak(x, noise_var, prior_mean, prior_var):
    """At the estimate, the pull of the data balances the pull of the prior."""
    mu = student(x, noise_var, prior_mean, prior_var)
    require(isinstance(mu, int | float), "The estimate should be one number.")
    slope = np.sum(x - mu) / noise_var + (prior_mean - mu) / prior_var
    # An estimate that is right to six digits leaves this much slope.
    scale = 1e4 * (len(x) / noise_var + 1 / prior_var)
    assert_close(slope, 0.0, "the slope of the log posterior", scale=scale)
