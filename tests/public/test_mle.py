"""Public checks of the unit on maximum likelihood."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from grader.testing import core, corner, expect, promise
from grader.testing.strategies import reals


@core("bernoulli_log_likelihood")
def test_coin_likelihood_values():
    """It matches known log-likelihoods."""
    expect(0.3, 9, 4, returns=-12.26245501)
    expect(0.85, 3, 11, returns=-21.35587662)


@corner("bernoulli_log_likelihood")
def test_coin_likelihood_corners():
    """It holds at theta = 0 and 1, for impossible data, with no tosses and with thousands."""
    expect(0.0, 0, 4, returns=0.0, scale=1)
    expect(1.0, 4, 0, returns=0.0, scale=1)
    expect(0.0, 1, 4, returns=-np.inf)
    expect(1.0, 4, 1, returns=-np.inf)
    expect(0.3, 0, 0, returns=0.0, scale=1)
    expect(0.5, 2000, 3000, returns=-3465.735903)


@core("bernoulli_score")
def test_score_values():
    """It matches known slopes."""
    expect(0.3, 9, 4, returns=24.28571429)
    expect(0.85, 3, 11, returns=-69.80392157)


@corner("bernoulli_score")
def test_score_corners():
    """It holds for zero counts, and for thousands of tosses."""
    expect(0.2, 0, 4, returns=-5.0)
    expect(0.2, 0, 0, returns=0.0, scale=1)
    expect(0.5, 2000, 3000, returns=-2000.0)


@core("bernoulli_mle")
def test_coin_mle_values():
    """It matches known estimates."""
    expect(9, 4, returns=0.6923076923)
    expect(3, 11, returns=0.2142857143)


@corner("bernoulli_mle")
def test_coin_mle_corners():
    """It holds for one-sided tosses, and no tosses is a ValueError."""
    expect(6, 0, returns=1.0)
    expect(0, 6, returns=0.0, scale=0.5)
    expect(0, 0, raises=ValueError)


@core("gaussian_pdf")
def test_pdf_values():
    """It matches known densities."""
    expect(
        np.array([1.0, 3.5, -2.0]), 0.5, 3.0, returns=np.array([0.2209295638, 0.05139344327, 0.08127544446])
    )
    expect(np.array([-1.5, 0.25]), -1.0, 0.7, returns=np.array([0.3988489561, 0.1561914954]))


@corner("gaussian_pdf")
def test_pdf_corners():
    """It holds for one point, and for a narrow normal."""
    expect(np.array([2.0]), 0.5, 3.0, returns=np.array([0.1583029499]))
    expect(np.array([0.0, 1e-05]), 0.0, 1e-10, returns=np.array([39894.22804, 24197.07245]))


@core("gaussian_log_likelihood")
def test_normal_likelihood_values():
    """It matches known log-likelihoods."""
    expect(np.array([1.0, 3.5, -2.0]), 0.5, 3.0, returns=-6.988067366)
    expect(np.array([-1.5, 0.25, 1.0, -0.5, 2.0]), -1.0, 0.7, returns=-14.46193388)


@corner("gaussian_log_likelihood")
def test_normal_likelihood_corners():
    """It holds for one point, for over a thousand, and for a point 100 standard deviations out."""
    expect(np.array([2.0]), 0.5, 3.0, returns=-1.843244678)
    expect(np.array([1.0, 201.0]), 1.0, 4.0, returns=-5003.224171)
    expect(np.ones(1100), 0.0, 4.0, returns=-1910.794285)


@core("gaussian_mle")
def test_normal_mle_values():
    """It matches known fits."""
    expect(np.array([1.0, 4.5, -2.0, 7.0]), returns=(2.625, 11.671875))
    expect(np.array([-1.5, 0.25, 1.0, -0.5, -4.0]), returns=(-0.95, 3.01))


@corner("gaussian_mle")
def test_normal_mle_corners():
    """It holds for one point, and for equal points."""
    expect(np.array([3.0]), returns=(3.0, 0.0), scale=(3, 9))
    expect(np.array([2.0, 2.0, 2.0]), returns=(2.0, 0.0), scale=(2, 4))


@corner("gaussian_mle")
def test_normal_mle_robust():
    """The variance keeps 4 digits for data of spread 1 near 1e8."""
    expect(np.array([-1.0, 0.0, 1.75]) + 1e8, returns=(100000000.2, 1.291666667), rtol=1e-4)


@core("normal_coverage")
def test_coverage_values():
    """It matches known probabilities."""
    expect(0.6, returns=0.4514937645)
    expect(1.96, returns=0.9500042097)
    expect(2.7, returns=0.9930660524)


@corner("normal_coverage")
def test_coverage_corners():
    """It holds for k = 0, and gives the 68-95-99.7 rule in full."""
    expect(0.0, returns=0.0, scale=1e-5)
    expect(1.0, returns=0.6826894921)
    expect(2.0, returns=0.9544997361)
    expect(3.0, returns=0.9973002039)


@core("combine_normals")
def test_combine_values():
    """It matches known sums."""
    expect(
        np.array([2.0, -0.5, 1.5]),
        np.array([3.0, 1.0, -2.5]),
        np.array([4.0, 9.0, 0.5]),
        returns=(1.75, 19.375),
    )
    expect(np.array([-3.0, 0.5]), np.array([1.5, 4.0]), np.array([2.0, 7.0]), returns=(-2.5, 19.75))


@corner("combine_normals")
def test_combine_corners():
    """It holds for one term, and for weights that cancel."""
    expect(np.array([-3.0]), np.array([2.0]), np.array([4.0]), returns=(-6.0, 36.0))
    expect(np.array([1.0, -1.0]), np.array([5.0, 2.0]), np.array([3.0, 3.0]), returns=(3.0, 6.0))


@promise("bernoulli_score", cases=10)
@given(count=st.integers(1, 30))
def test_score_balanced(count):
    """For even tosses the slope is zero at one half, but not at one quarter."""
    expect(0.5, count, count, returns=0.0, scale=4 * count)
    expect(0.25, 3, 3, returns=8.0)


@promise("bernoulli_mle", cases=10)
@given(times=st.integers(2, 50))
def test_coin_mle_repeats(times):
    """Seeing the same tosses several times over leaves the estimate where it was."""
    expect(5 * times, 3 * times, returns=0.625)


@promise("gaussian_pdf", cases=10)
@given(shift=reals(-5, 5))
def test_pdf_moves_with_the_mean(shift):
    """Moving the points and the mean together changes nothing."""
    expect(np.array([1.0, 4.0]) + shift, 1 + shift, 4.0, returns=np.array([0.1994711402, 0.06475879783]))


@promise("gaussian_mle", cases=10)
@given(shift=reals(-5, 5))
def test_normal_mle_moves_with_the_data(shift):
    """Moving the sample moves the mean, and leaves the variance alone."""
    expect(np.array([2.0, 3.0, 7.0]) + shift, returns=(4 + shift, 4.666666667), scale=10)
