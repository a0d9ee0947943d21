"""Public checks for the lasso unit. Passing them is a good sign, not the final mark."""

import numpy as np

from grader.testing import core, corner, expect, promise, require, student

X1 = np.array([[1.0, 2.0], [3.0, -1.0], [0.5, 4.0], [-2.0, 1.5], [2.0, 1.0]])
Y1 = np.array([-14.0, 19.0, -25.0, -22.0, 3.0])
W1 = np.array([0.5, -2.0])
X2 = np.array(
    [[2.0, 0.5, 1.0], [-1.0, 3.0, 2.0], [1.5, 1.0, -2.0], [0.5, -2.0, 1.0], [3.0, 1.0, 0.5], [1.0, 2.0, 3.0]]
)
Y2 = np.array([10.0, 37.0, -23.0, 2.5, 14.0, 45.0])
W2 = np.array([-1.5, 0.4, 3.0])
WIDE = np.array([[1.0, 2.0, -1.0], [0.5, -1.0, 3.0]])


def fits(X, y, lam, known):
    """Near enough to the known minimiser for any usual stopping rule, and with the same zeros."""
    expect(X, y, lam, returns=known, rtol=0.02)
    zeros = np.array(known) == 0
    require(not student(X, y, lam)[zeros].any(), "A weight that should be exactly 0 is only close to it.")


@core("laplace_log_prior")
def test_laplace_log_prior():
    """It gives the known values on ordinary inputs."""
    expect(W1, 0.7, returns=-4.24437304)
    expect(W2, 3.0, returns=-7.00861174)


@corner("laplace_log_prior")
def test_laplace_log_prior_corners():
    """It holds for one weight or thousands, for zeros, and for a weight far beyond the scale."""
    expect(W1[1:], 0.7, returns=-3.19361509)
    expect(np.zeros(3), 3.0, returns=-5.37527841)
    expect(W1, 0.001, returns=-2487.57078)
    expect(np.ones(2000), 2.0, returns=-3772.58872)


@core("lasso_objective")
def test_lasso_objective():
    """It gives the known values on ordinary inputs."""
    expect(W1, X1, Y1, 0.3, returns=99.55625)
    expect(W2, X2, Y2, 1.7, returns=237.497083)


@corner("lasso_objective")
def test_lasso_objective_corners():
    """It holds with lam = 0, and for one sample."""
    expect(W1, X1, Y1, 0.0, returns=98.80625)
    expect(W2, WIDE[:1], Y1[:1], 0.3, returns=54.515)


@core("lambda_from_laplace")
def test_lambda_from_laplace():
    """It gives the known values on ordinary inputs."""
    expect(0.3, 2.5, 7, returns=0.0171428571)
    expect(6.0, 0.8, 40, returns=0.1875)


@corner("lambda_from_laplace")
def test_lambda_from_laplace_corners():
    """It holds for one sample, and for tiny values."""
    expect(0.3, 2.5, 1, returns=0.12)
    expect(3e-12, 1e-12, 5, returns=0.6)


@core("soft_threshold")
def test_soft_threshold():
    """It gives the known values on ordinary inputs."""
    expect(np.array([2.5, -0.3, -4.0, 0.6, 1.1]), 0.8, returns=[1.7, 0.0, -3.2, 0.0, 0.3])
    expect(np.array([-1.0, 5.5, 2.0, -3.25]), 2.5, returns=[0.0, 3.0, 0.0, -0.75])


@corner("soft_threshold")
def test_soft_threshold_corners():
    """It holds at zero, on the threshold, and with threshold 0."""
    expect(np.array([0.0, 1.5, -1.5, 2.0]), 1.5, returns=[0.0, 0.0, 0.0, 0.5])
    expect(W1, 0.0, returns=[0.5, -2.0])


@core("lasso_fit")
def test_lasso_fit():
    """It gives the known values on ordinary inputs."""
    fits(X1, Y1, 2.5, [3.72603, -6.78351])
    fits(X2, Y2, 4.0, [0.0, 3.38269, 11.43147])
    fits(X2, Y2, 0.7, [0.0, 4.08357, 12.13235])


@corner("lasso_fit")
def test_lasso_fit_corners():
    """It holds with an all-zero column, for wide X, and for a large lam."""
    fits(X2 * [1, 1, 0], Y2, 4.0, [0.0, 8.72727, 0.0])
    fits(WIDE, Y2[:2], 4.0, [12.93878, 0.0, 8.65306])
    fits(X1, Y1, 100.0, [0.0, 0.0])


@promise("lasso_fit")
def test_a_larger_lam_shrinks_the_weights():
    """A larger lam makes the L1 norm of the weights smaller."""
    weak, strong = student(X2, Y2, 1.0), student(X2, Y2, 10.0)
    require(np.linalg.norm(strong, 1) < np.linalg.norm(weak, 1), "The weights did not shrink.")
