"""Public checks of the unit `double_descent`. Passing them is not the final mark."""

import numpy as np

from grader.testing import assert_close, core, corner, expect, promise, student

WIDE = np.array([[1.0, 2.0, -1.0], [3.0, -1.0, 0.5]])
WIDER = np.array([[1.3, -2.1, 0.7, 1.9, -0.4], [2.2, 0.9, -1.6, 0.3, 1.1], [-0.8, 1.4, 2.3, 1.7, -1.2]])
TALL = np.array([[1.0, 2.0], [3.0, -1.0], [-2.0, 0.5]])
REPEATED_ROW = np.array([[2.0, 0.0, 0.0], [2.0, 0.0, 0.0]])
TWO, THREE = np.array([3.0, -2.0]), np.array([1.0, -2.0, 4.0])
FIVE = np.array([2.0, 1.0, -3.0, 0.5, 1.5])


@core("min_norm_solution")
def test_min_norm_known_values():
    """It gives the shortest exact fit for wide X."""
    expect(WIDE, TWO, returns=[-0.1428571429, 1.257142857, -0.6285714286])
    expect(WIDER, THREE, returns=[-0.2813185099, 0.2500201748, 0.8138167549, 0.6025289233, -0.440699368])


@corner("min_norm_solution")
def test_min_norm_corners():
    """It holds for tall X, for a repeated row with two targets, and for a zero matrix."""
    expect(TALL, THREE, returns=[-0.809352518, 0.8345323741])
    expect(REPEATED_ROW, TWO, returns=[0.25, 0.0, 0.0], scale=1)
    expect(np.zeros((2, 3)), TWO, returns=[0.0, 0.0, 0.0], scale=1)


@promise("min_norm_solution")
def test_min_norm_shares_the_work():
    """Equal columns get equal weights."""
    assert_close(student(np.ones((1, 4)), np.array([6.0])), [1.5, 1.5, 1.5, 1.5], "the weights")


@core("descent_limit")
def test_limit_known_values():
    """It gives the end of the descent for wide X."""
    expect(WIDE, TWO, THREE, returns=[-0.1428571429, 2.457142857, 1.771428571])
    expect(
        WIDER, THREE, FIVE, returns=[-0.8472688643, 0.2501297795, 0.1379796621, 1.233939724, -0.4641270528]
    )


@corner("descent_limit")
def test_limit_corners():
    """It holds for tall X, for a repeated row, and for a square X with a zero column."""
    expect(TALL, THREE, TWO, returns=[-0.809352518, 0.8345323741])
    expect(REPEATED_ROW, TWO, THREE, returns=[0.25, -2.0, 4.0])
    expect(REPEATED_ROW[:, :2], TWO, TWO, returns=[0.25, -2.0])


@promise("descent_limit")
def test_limit_of_an_exact_fit():
    """A start that already fits every row does not move."""
    assert_close(student(WIDER, WIDER @ FIVE, FIVE), FIVE, "the end point")


@core("relu_features")
def test_relu_known_values():
    """It gives the output of every unit on every input."""
    expect(WIDE, WIDER, returns=[[6.5, 0.0, 0.0, 0.8, 3.0], [1.3, 0.0, 4.85, 6.25, 0.0]])
    expect(TALL, WIDE, returns=[[7.0, 0.0, 0.0], [0.0, 7.0, 0.0], [0.0, 0.0, 2.25]])


@corner("relu_features")
def test_relu_one_unit():
    """The result is a matrix even for one input and one unit."""
    expect(np.array([[1.0, 2.0]]), np.array([[3.0], [-1.0]]), returns=[[1.0]])


@promise("relu_features")
def test_relu_passes_positive_inputs():
    """Units that each copy one coordinate leave positive inputs as they are."""
    assert_close(student(np.abs(WIDE), np.eye(3)), np.abs(WIDE), "the features")


@core("double_descent_curve")
def test_curve_known_values():
    """It gives both errors below, at and past the threshold."""
    probes = np.array([[1.0, 0.5, -2.0, 1.5, 1.0], [-1.0, 2.0, 1.0, 0.5, 3.0]])
    expect(
        WIDER,
        THREE,
        probes,
        TWO,
        [2, 3, 4],
        scale=1,
        returns=([5.154650433, 0.0, 0.0], [11.68295974, 25.78995106, 17.3915931]),
    )
    expect(WIDE, TWO, WIDER.T, FIVE, [1, 3], scale=1, returns=([6.05, 0.0], [3.33648, 0.861237551]))


@corner("double_descent_curve")
def test_curve_corners():
    """It keeps the order of the widths, and a repeated row with two targets is never fitted exactly."""
    expect(
        WIDE,
        TWO,
        WIDER.T,
        FIVE,
        [3, 1, 3],
        scale=1,
        returns=([0.0, 6.05, 0.0], [0.861237551, 3.33648, 0.861237551]),
    )
    expect(REPEATED_ROW, TWO, WIDER.T, FIVE, [1, 3], returns=([6.25, 6.25], [3.5545, 3.5545]))


@promise("double_descent_curve")
def test_curve_interpolates():
    """From the threshold on, the fit is exact, so targets moved by 2 give a test error of 4."""
    got = student(WIDER, THREE, WIDER, THREE + 2, [3, 5])
    assert_close(got, np.array([[0.0, 0.0], [4.0, 4.0]]), "the training and test errors")


@core("isotropic_risk")
def test_risk_known_values():
    """It gives the risk on both sides of the threshold."""
    expect(6, 20, 3.0, 0.7, returns=2.423076923)
    expect(25, 7, 2.0, 0.3, returns=0.1235294118)
    expect(11, 15, 0.6, 2.5, returns=9.326666667)


@corner("isotropic_risk")
def test_risk_near_the_threshold():
    """It is infinite at the threshold and next to it, and finite one step further out."""
    expect(8, 8, 2.0, 0.5, returns=np.inf)
    expect(8, 7, 2.0, 0.5, returns=np.inf)
    expect(8, 9, 2.0, 0.5, returns=np.inf)
    expect(8, 6, 2.0, 0.5, returns=3.0)
    expect(8, 10, 2.0, 0.5, returns=4.4)


@promise("isotropic_risk")
def test_risk_of_a_very_wide_fit():
    """With vastly more columns than rows, the fit is as bad as guessing zero."""
    assert_close(student(3, 10**9, 2.5, 0.5), 2.5, "the risk")


@core("flatness_penalty")
def test_flatness_known_values():
    """It gives the expected rise of the loss."""
    expect(np.array([[5.0, -1.0], [-1.0, 2.0]]), 0.3, returns=0.315)
    expect(np.array([[3.0, 1.0, -0.5], [1.0, 2.0, 0.3], [-0.5, 0.3, 1.5]]), 1.5, returns=7.3125)


@corner("flatness_penalty")
def test_flatness_corners():
    """It allows a flat direction, and no jitter at all."""
    expect(np.array([[1.0, -1.0], [-1.0, 1.0]]), 3.0, returns=9.0)
    expect(np.eye(2), 0.0, returns=0.0)


@promise("flatness_penalty")
def test_flatness_ignores_rotation():
    """Turning the bowl does not change the expected rise."""
    assert_close(student(np.diag([1.0, 5.0]), 0.4), 0.48, "the rise in the upright bowl")
    assert_close(student(np.array([[3.0, 2.0], [2.0, 3.0]]), 0.4), 0.48, "the rise in the turned bowl")
