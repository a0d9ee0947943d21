"""Public checks of the unit on priors and MAP."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from grader.testing import assert_close, core, corner, expect, promise, student
from grader.testing.strategies import reals


@core("beta_log_pdf")
def test_log_pdf_values():
    """It matches known log densities."""
    expect(0.3, 2.5, 4.2, returns=0.7438762953)
    expect(0.85, 6.3, 1.7, returns=1.124291853)
    expect(0.55, 3.4, 7.9, returns=-0.5469251522)


@corner("beta_log_pdf")
def test_log_pdf_corners():
    """It holds for a flat and a U-shaped density, and close to 0."""
    expect(0.3, 1.0, 1.0, returns=-0.0, scale=1)
    expect(0.2, 0.5, 0.5, returns=-0.228439154)
    expect(1e-20, 2.0, 3.0, returns=-43.56679521)


@corner("beta_log_pdf")
def test_log_pdf_robust():
    """It stays right for large a and b."""
    expect(0.45, 3000.0, 4000.0, returns=-2.313613425)


@core("beta_posterior")
def test_posterior_values():
    """It matches known posteriors."""
    expect(9, 4, 2.5, 6.25, returns=(11.5, 10.25))
    expect(3, 11, 4.5, 1.75, returns=(7.5, 12.75))


@corner("beta_posterior")
def test_posterior_corners():
    """It holds with no tosses, and for a weak prior."""
    expect(0, 0, 2.0, 3.0, returns=(2.0, 3.0))
    expect(4, 0, 0.5, 0.25, returns=(4.5, 0.25))


@core("beta_map")
def test_map_values():
    """It matches known estimates."""
    expect(9, 4, 2.5, 6.25, returns=0.5316455696)
    expect(3, 11, 4.5, 1.75, returns=0.3561643836)
    expect(70, 30, 2.0, 2.0, returns=0.6960784314)


@corner("beta_map")
def test_map_corners():
    """It holds with no tosses and with a peak at 1, and only a flat posterior is a ValueError."""
    expect(0, 0, 3.0, 2.0, returns=0.6666666667)
    expect(7, 3, 1.0, 1.0, returns=0.7)
    expect(5, 0, 1.0, 1.0, returns=1.0)
    expect(0, 0, 1.0, 1.0, raises=ValueError)


@core("prior_weight")
def test_weight_values():
    """It matches known weights."""
    expect(13, 2.5, 6.25, returns=0.3417721519)
    expect(40, 4.5, 1.75, returns=0.09604519774)


@corner("prior_weight")
def test_weight_corners():
    """It holds for one toss, and for a prior that peaks at 0."""
    expect(1, 2.0, 2.0, returns=0.6666666667)
    expect(5, 1.0, 3.0, returns=0.2857142857)


@core("posterior_predictive")
def test_predictive_values():
    """It matches known probabilities."""
    expect(9, 4, 2.5, 6.25, returns=0.5287356322)
    expect(3, 11, 4.5, 1.75, returns=0.3703703704)


@corner("posterior_predictive")
def test_predictive_corners():
    """It holds with no tosses, with thousands, and before any head is seen."""
    expect(0, 0, 2.0, 3.0, returns=0.4)
    expect(0, 5, 0.5, 0.5, returns=0.08333333333)
    expect(1498, 3497, 2.0, 3.0, returns=0.3)


@core("gaussian_mean_map")
def test_mean_map_values():
    """It matches known estimates."""
    expect(np.array([1.0, 4.5, 2.0]), 2.5, -1.5, 0.6, returns=0.1744186047)
    expect(np.array([-3.0, 0.5, -1.0, -4.0, 2.0]), 0.7, 2.0, 3.0, returns=-0.9617834395)


@corner("gaussian_mean_map")
def test_mean_map_corners():
    """It holds for one sample, and for tiny variances."""
    expect(np.array([3.0]), 2.0, -1.0, 0.5, returns=-0.2)
    expect(np.array([1.0, 4.0]), 3e-12, -2.0, 1e-12, returns=-0.2)


@promise("beta_log_pdf", cases=10)
@given(theta=reals(0.1, 0.9), a=reals(1.5, 9), b=reals(1.5, 9))
def test_log_pdf_mirrors(theta, a, b):
    """Exchanging a and b mirrors the density, and its height in one known place is right."""
    expect(0.5, 2.0, 2.0, returns=0.4054651081)
    assert_close(student(1 - theta, b, a), student(theta, a, b), "the mirrored log density", scale=1e3)


@promise("beta_map", cases=10)
@given(count=st.integers(1, 30), a=reals(1.5, 9))
def test_map_balanced(count, a):
    """Even tosses and an even prior give one half, and nine heads in ten give less than 0.9."""
    expect(count, count, a, a, returns=0.5)
    expect(9, 1, 2.0, 2.0, returns=0.8333333333)


@promise("gaussian_mean_map", cases=10)
@given(centre=reals(-5, 5), noise_var=reals(0.5, 4), prior_var=reals(0.5, 4))
def test_mean_map_agreement(centre, noise_var, prior_var):
    """When the data and the prior agree on a centre, so does the estimate."""
    expect(centre + np.array([-2.0, 0.5, 1.5]), noise_var, centre, prior_var, returns=centre, scale=5)
