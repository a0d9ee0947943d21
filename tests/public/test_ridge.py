"""Public checks for the ridge unit. Passing them is a good sign, not the final mark."""

import numpy as np

from grader.testing import core, corner, expect, promise, require, student

X1 = np.array([[1.0, 2.0], [3.0, -1.0], [0.5, 4.0], [-2.0, 1.5], [2.0, 1.0]])
Y1 = np.array([4.0, -1.0, 6.5, 2.0, 3.0])
W1 = np.array([0.5, -2.0])
X2 = np.array(
    [[2.0, 0.5, 1.0], [-1.0, 3.0, 2.0], [1.5, 1.0, -2.0], [0.5, -2.0, 1.0], [3.0, 1.0, 0.5], [1.0, 2.0, 3.0]]
)
Y2 = np.array([1.0, 7.0, -3.0, 2.5, 4.0, 5.0])
W2 = np.array([-1.5, 0.4, 3.0])
WIDE = np.array([[1.0, 2.0, -1.0], [0.5, -1.0, 3.0]])
COV = np.array([[0.5, 0.1, -0.2], [0.1, 0.3, 0.05], [-0.2, 0.05, 0.8]])


@core("ridge_objective")
def test_ridge_objective():
    """It gives the known values on ordinary inputs."""
    expect(W1, X1, Y1, 0.3, returns=67.5875)
    expect(W2, X2, Y2, 1.7, returns=33.1645)


@corner("ridge_objective")
def test_ridge_objective_corners():
    """It holds with lam = 0, and for one sample."""
    expect(W1, X1, Y1, 0.0, returns=66.3125)
    expect(W2, WIDE[:1], Y1[:1], 0.3, returns=62.713)


@core("ridge_gradient")
def test_ridge_gradient():
    """It gives the known values on ordinary inputs."""
    expect(W1, X1, Y1, 0.3, returns=[1.45, -37.0])
    expect(W2, X2, Y2, 1.7, returns=[-14.3, 2.01, 16.15])


@corner("ridge_gradient")
def test_ridge_gradient_corners():
    """It holds with lam = 0, and for one sample."""
    expect(W1, X1, Y1, 0.0, returns=[1.15, -35.8])
    expect(W2, WIDE[:1], Y1[:1], 0.3, returns=[-16.3, -30.56, 17.2])


@core("ridge_closed_form")
def test_ridge_closed_form():
    """It gives the known values on ordinary inputs."""
    expect(X1, Y1, 3.0, returns=[0.294117647, 1.50458716])
    expect(X2, Y2, 0.7, returns=[0.180997609, 0.551241075, 1.76324988])


@corner("ridge_closed_form")
def test_ridge_closed_form_corners():
    """It holds with alpha = 0, and for wide X."""
    expect(X1, Y1, 0.0, returns=[0.342465753, 1.69072165])
    expect(WIDE, Y1[:2], 0.7, returns=[0.846276946, 1.26706204, -0.101666196])


@core("ridge_with_intercept")
def test_ridge_with_intercept():
    """It gives the known values on ordinary inputs."""
    expect(X1, Y1, 3.0, returns=(0.954221327, [0.0920472484, 1.24195743]))
    expect(X2, Y2, 0.7, returns=(1.32286151, [-0.267244333, 0.373200852, 1.52380665]))


@corner("ridge_with_intercept")
def test_ridge_with_intercept_corners():
    """It holds for one sample, and for wide X."""
    expect(X1[:1], Y1[:1], 3.0, returns=(4.0, [0.0, 0.0]), scale=4)
    expect(WIDE, Y1[:2], 0.7, returns=(1.89868668, [0.0938086304, 0.562851782, -0.750469043]))


@core("ridge_condition_number")
def test_ridge_condition_number():
    """It gives the known values on ordinary inputs."""
    expect(X1, 3.0, returns=1.28235294)
    expect(X2, 0.7, returns=2.80307137)


@corner("ridge_condition_number")
def test_ridge_condition_number_corners():
    """It holds for one column, and for wide X."""
    expect(X1[:, :1], 3.0, returns=1.0)
    expect(WIDE, 0.7, returns=19.716439)


@core("linear_log_joint")
def test_linear_log_joint():
    """It gives the known values on ordinary inputs."""
    expect(W1, X1, Y1, 7.0, 0.6, returns=-38.0112219)
    expect(W2, X2, Y2, 1.5, 4.0, returns=-40.5275337)


@corner("linear_log_joint")
def test_linear_log_joint_corners():
    """It holds for one sample or a thousand, for a far outlier, and when everything is zero."""
    expect(W2, WIDE[:1], Y1[:1], 7.0, 0.6, returns=-17.6258041)
    expect(0 * W1, X1, 0 * Y1, 0.3, 2.0, returns=-4.1157849)
    expect(np.zeros(1), np.ones((1, 1)), np.array([50.0]), 1.0, 1.0, returns=-1251.83788)
    expect(np.zeros(1), np.ones((1000, 1)), np.ones(1000), 1.0, 1.0, returns=-1419.85747)


@core("lambda_from_prior")
def test_lambda_from_prior():
    """It gives the known values on ordinary inputs."""
    expect(0.3, 2.5, 7, returns=0.0171428571)
    expect(6.0, 0.8, 40, returns=0.1875)


@corner("lambda_from_prior")
def test_lambda_from_prior_corners():
    """It holds for one sample, and for tiny variances."""
    expect(0.3, 2.5, 1, returns=0.12)
    expect(3e-12, 1e-12, 5, returns=0.6)


@core("prior_var_from_alpha")
def test_prior_var_from_alpha():
    """It gives the known values on ordinary inputs."""
    expect(0.3, 2.5, returns=0.12)
    expect(6.0, 0.8, returns=7.5)


@corner("prior_var_from_alpha")
def test_prior_var_from_alpha_corners():
    """It holds for a tiny alpha."""
    expect(0.3, 1e-12, returns=300000000000.0)


@core("linear_posterior")
def test_linear_posterior():
    """It gives the known values on ordinary inputs."""
    expect(X1, Y1, 3.0, 0.4, returns=([0.242718447, 1.29133858], [[0.116504854, 0.0], [0.0, 0.094488189]]))
    expect(
        X2,
        Y2,
        0.6,
        2.5,
        returns=(
            [0.182187715, 0.543151943, 1.80847907],
            [
                [0.0350838888, -0.00589485675, -0.000878094763],
                [-0.00589485675, 0.0401191401, -0.0179211158],
                [-0.000878094763, -0.0179211158, 0.0391506533],
            ],
        ),
    )


@corner("linear_posterior")
def test_linear_posterior_corners():
    """It holds for wide X, and gives the prior back when X is all zeros."""
    expect(
        WIDE,
        Y1[:2],
        0.6,
        2.5,
        returns=(
            [0.958688362, 1.39711022, -0.0482219804],
            [
                [1.58477778, -0.987665791, -0.559640414],
                [-0.987665791, 0.829926826, 0.453463577],
                [-0.559640414, 0.453463577, 0.307337704],
            ],
        ),
    )
    expect(0 * X1, Y1, 0.6, 2.5, returns=([0.0, 0.0], [[2.5, 0.0], [0.0, 2.5]]))


@core("linear_predictive")
def test_linear_predictive():
    """It gives the known values on ordinary inputs."""
    expect(X1, W1, COV[:2, :2], 0.3, returns=([-3.5, 3.5, -7.75, -4.0, -1.0], [2.4, 4.5, 5.625, 2.375, 3.0]))
    expect(
        X2, W2, COV, 1.7, returns=([0.2, 8.7, -7.85, 1.45, -2.6, 8.3], [4.025, 8.9, 7.625, 3.225, 6.75, 10.4])
    )


@corner("linear_predictive")
def test_linear_predictive_corners():
    """It holds for one test point, and without noise."""
    expect(X2[:1], W2, COV, 0.3, returns=([0.2], [2.625]))
    expect(WIDE, W2, COV, 0.0, returns=([-3.7, 7.85], [3.1, 6.625]))


@promise("ridge_closed_form")
def test_a_larger_alpha_shrinks_the_weights():
    """A larger alpha makes the weights shorter."""
    weak, strong = student(X2, Y2, 0.1), student(X2, Y2, 10.0)
    require(np.linalg.norm(strong) < np.linalg.norm(weak), "The weights did not shrink.")


@promise("ridge_with_intercept")
def test_constant_targets():
    """Targets that are all the same go into the intercept, however large alpha is."""
    expect(X1, np.full(5, 7.0), 100.0, returns=(7.0, [0.0, 0.0]), scale=7)


@promise("lambda_from_prior")
def test_the_prior_washes_out():
    """With the same prior, more data mean a smaller lam."""
    require(student(0.3, 2.5, 1000) < student(0.3, 2.5, 10), "lam did not fall as n grew.")
