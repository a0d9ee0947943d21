import numpy as np
from hypothesis import given

from grader.testing import assert_close, core, corner, expect, promise, student
from grader.testing.strategies import arrays, reals

TALL = np.array([[1.0, 2.0], [-3.0, 0.5], [2.0, 1.0]])
TALLER = np.array([[1.0, 2.0, -1.0], [2.0, -1.0, 0.5], [-1.0, 3.0, 2.0], [0.5, 1.0, 1.0], [3.0, 2.0, -2.0]])


def vector(*entries):
    return np.array(entries, dtype=float)


@core("fit_line")
def test_rising_line():
    """It fits four points that rise."""
    expect(vector(4, 1, 5, 2), vector(6, 2, 13, 3), returns=(-1.5, 2.5))


@core("fit_line")
def test_falling_line():
    """It fits five points that fall."""
    expect(vector(-3, 1, -1, -5, 3), vector(4, -2, 5, 7, -1), returns=(1.5, -1.1))


@corner("fit_line")
def test_repeated_x():
    """It fits points of which some share an x."""
    expect(vector(1, 1, 3, 1), vector(0, 2, 7, 4), returns=(-0.5, 2.5))


@corner("fit_line")
def test_equal_x():
    """It raises ValueError when all x are equal."""
    expect(vector(2, 2, 2), vector(1, 3, 8), raises=ValueError)


@promise("fit_line")
@given(x=arrays(6), intercept=reals(-5, 5), slope=reals(-5, 5))
def test_exact_line(x, intercept, slope):
    """Points that lie on a line give back that line."""
    assert_close(student(x, intercept + slope * x), vector(intercept, slope), "the line", scale=100)


@core("polynomial_features")
def test_quadratic_features():
    """It builds the features of a quadratic at four points."""
    expect(vector(1.5, -2, 3, 0.5), 2, returns=[[1, 1.5, 2.25], [1, -2, 4], [1, 3, 9], [1, 0.5, 0.25]])


@core("polynomial_features")
def test_cubic_features():
    """It builds the features of a cubic at two points."""
    expect(vector(2.5, -3), 3, returns=[[1, 2.5, 6.25, 15.625], [1, -3, 9, -27]])


@corner("polynomial_features")
def test_constant_features():
    """Degree 0 gives one column, at x = 0 too."""
    expect(vector(0, 4), 0, returns=[[1.0], [1.0]])


@core("half_sse")
def test_loss_of_three_samples():
    """It gives the loss on three samples."""
    expect(vector(2, -1), TALL, vector(1, -4, 7), returns=11.625)


@core("half_sse")
def test_loss_of_five_samples():
    """It gives the loss on five samples."""
    expect(vector(1, 2, -2), TALLER, vector(4, 1, -1, 2, 7), returns=17.625)


@corner("half_sse")
def test_loss_of_perfect_fit():
    """A perfect fit has no loss."""
    expect(vector(1, 2), TALL, vector(5, -2, 4), returns=0.0, scale=1)


@core("half_sse_gradient")
def test_gradient_of_three_samples():
    """It gives the gradient on three samples."""
    expect(vector(2, -1), TALL, vector(1, -4, 7), returns=[-1.5, -7.25])


@core("half_sse_gradient")
def test_gradient_of_five_samples():
    """It gives the gradient on five samples."""
    expect(vector(1, 2, -2), TALLER, vector(4, 1, -1, 2, 7), returns=[8.25, 20.5, -9.5])


@corner("half_sse_gradient")
def test_gradient_of_one_weight():
    """With one weight the gradient is a vector of length 1."""
    expect(vector(2), np.array([[3.0]]), vector(1), returns=[15.0])


@core("solve_least_squares")
def test_two_weights():
    """It fits two weights to three samples."""
    expect(TALL, vector(1, -4, 7), returns=[1.84758364, 0.453531599])


@core("solve_least_squares")
def test_three_weights():
    """It fits three weights to five samples."""
    expect(TALLER, vector(4, 1, -1, 2, 7), returns=[1.33116116, 0.827777579, -0.773676107])


@corner("solve_least_squares")
def test_one_small_feature():
    """It fits one weight to a feature that is tiny."""
    expect(np.array([[1e-6], [2e-6]]), vector(1, 7), returns=[3e6])


@promise("solve_least_squares")
@given(w=arrays(3))
def test_exact_weights(w):
    """Targets without noise give back the weights that made them."""
    assert_close(student(TALLER, TALLER @ w), w, "the weights", scale=100)


@core("fit_polynomial")
def test_quadratic_fit():
    """It fits a quadratic to five points."""
    expect(
        vector(2, -1, 0, 3, 1), vector(4, 3, -1, 12, 2), 2, returns=[0.0571428571, -0.985714286, 1.64285714]
    )


@core("fit_polynomial")
def test_cubic_fit():
    """It fits a cubic to six points."""
    expect(
        vector(1, -2, 0.5, -1, 2, -0.5),
        vector(2, -5, 1, 3, 6, 4),
        3,
        returns=[2.83333333, -2.09383754, -0.571428571, 1.21568627],
    )


@corner("fit_polynomial")
def test_constant_fit():
    """It fits a constant, even to points that share an x."""
    expect(vector(2, 2, 5), vector(3, 1, 8), 0, returns=[4.0])


@core("predict_polynomial")
def test_quadratic_values():
    """It evaluates a quadratic at four points."""
    expect(vector(2, -1, 3), vector(0.5, -2, 3, 1.5), returns=[2.25, 16.0, 26.0, 7.25])


@core("predict_polynomial")
def test_cubic_values():
    """It evaluates a cubic at two points."""
    expect(vector(-1, 4, 0.5, 2), vector(2, -3), returns=[25.0, -62.5])


@corner("predict_polynomial")
def test_constant_values():
    """A constant has a value at every point."""
    expect(vector(3), vector(0, -2, 5), returns=[3.0, 3.0, 3.0])


@corner("predict_polynomial")
def test_one_value():
    """One point gives a vector of length 1."""
    expect(vector(1, 2), vector(3), returns=[7.0])
