import numpy as np
from hypothesis import given

from grader.testing import assert_close, core, corner, expect, function, promise, student
from grader.testing.strategies import arrays, magnitudes, reals

LEARNER = "lambda x, y, x_test: np.max(y) + np.multiply(x_test, np.dot(x, y) / 4)"
THREE_MODELS = np.array([[1.0, 2.0], [2.0, 9.0], [9.0, 10.0]])
FOUR_MODELS = np.array([[0.0, -1.0, 2.0], [1.0, -3.0, 2.5], [1.0, 0.0, 4.5], [4.0, 2.0, 5.0]])
TWO_TRUTHS = np.array([1.5, 10.0])
THREE_TRUTHS = np.array([3.5, -2.0, 3.0])


@core("collect_predictions")
def test_collect_known():
    """It gives one row of test predictions for each data set."""
    xs, ys = np.array([[1.0, 2.0, 0.0], [3.0, -1.0, 1.0]]), np.array([[1.0, 3.0, 2.0], [2.0, 5.0, 0.0]])
    rows = [[4.75, 6.5, 1.25, 10.0], [5.25, 5.5, 4.75, 6.0]]
    expect(function(LEARNER), xs, ys, np.array([1.0, 2.0, -1.0, 4.0]), returns=rows)


@core("collect_predictions")
def test_collect_square():
    """It keeps the models in rows when all three sizes are equal."""
    xs, ys = np.array([[1.0, 2.0], [3.0, 5.0]]), np.array([[4.0, 3.0], [-1.0, 2.0]])
    expect(function(LEARNER), xs, ys, np.array([1.0, 3.0]), returns=[[6.5, 11.5], [3.75, 7.25]])


@corner("collect_predictions")
def test_collect_one_model():
    """One data set gives one row."""
    xs, ys = np.array([[1.0, 2.0]]), np.array([[4.0, 3.0]])
    expect(function(LEARNER), xs, ys, np.array([1.0, 3.0]), returns=[[6.5, 11.5]])


@core("squared_bias")
def test_bias_known():
    """It gives the squared bias at each test point."""
    expect(THREE_MODELS, TWO_TRUTHS, returns=[6.25, 9.0])
    expect(FOUR_MODELS, THREE_TRUTHS, returns=[4.0, 2.25, 0.25])


@corner("squared_bias")
def test_bias_one_point():
    """One test point gives an array of length 1."""
    expect(np.array([[1.0], [2.0], [6.0]]), np.array([5.0]), returns=[4.0])


@promise("squared_bias", cases=10)
@given(shift=reals(-9, 9))
def test_bias_ignores_a_common_shift(shift):
    """Moving the predictions and the truth together changes nothing."""
    assert_close(student(THREE_MODELS + shift, TWO_TRUTHS + shift), [6.25, 9.0], "the squared bias")


@core("prediction_variance")
def test_variance_known():
    """It gives the variance across the models at each test point."""
    expect(FOUR_MODELS, returns=[2.25, 3.25, 1.625])
    expect(THREE_MODELS, returns=[38 / 3, 38 / 3])


@corner("prediction_variance")
def test_variance_of_one():
    """One model has no variance, and one test point gives an array of length 1."""
    expect(np.array([[1.0, 4.0]]), returns=[0.0, 0.0], scale=1)
    expect(np.array([[1.0], [5.0]]), returns=[4.0])


@promise("prediction_variance", cases=10)
@given(shifts=arrays(3))
def test_variance_ignores_shifts(shifts):
    """Moving all the models by the same amount at a test point changes nothing."""
    assert_close(student(FOUR_MODELS + shifts), [2.25, 3.25, 1.625], "the variance")


@core("decompose_error")
def test_decompose_known():
    """It gives the squared bias, variance, noise and total, averaged over the test points."""
    expect(THREE_MODELS, TWO_TRUTHS, 0.25, returns=(7.625, 12.66666667, 0.25, 20.54166667))
    expect(FOUR_MODELS, THREE_TRUTHS, 3.0, returns=(2.16666667, 2.375, 3.0, 7.54166667))


@corner("decompose_error")
def test_decompose_without_noise():
    """One model on noiseless targets has only bias."""
    expect(np.array([[1.0, 4.0]]), np.array([2.0, 1.0]), 0.0, returns=(5.0, 0.0, 0.0, 5.0), scale=1)


@core("coin_bias_variance")
def test_coin_known():
    """It gives the squared bias and the variance of the MAP estimate."""
    expect(0.7, 5, 3.0, 4.0, returns=(0.0225, 0.0105))
    expect(0.1, 14, 5.5, 2.5, returns=(0.038025, 0.00315))


@corner("coin_bias_variance")
def test_coin_corners():
    """A flat prior gives no bias, however many the tosses, and a one-sided coin gives no variance."""
    expect(0.2, 4, 1.0, 1.0, returns=(0.0, 0.04), scale=0.01)
    expect(0.5, 2000, 1.0, 1.0, returns=(0.0, 0.000125), scale=0.01)
    expect(0.0, 3, 2.0, 2.0, returns=(0.04, 0.0), scale=0.01)


@promise("coin_bias_variance", cases=10)
@given(theta=reals(0.1, 0.9), a=reals(1.1, 5), b=reals(1.1, 5))
def test_coin_has_two_equal_sides(theta, a, b):
    """Calling heads tails, in the coin and in the prior, changes nothing."""
    expect(0.7, 5, 3.0, 4.0, returns=(0.0225, 0.0105))
    assert_close(student(1 - theta, 8, b, a), student(theta, 8, a, b), "the mirrored result", scale=0.01)


TALL = np.array([[1.0, 2.0], [0.0, 1.0], [2.0, -0.5]])
W_TRUE = np.array([2.0, -3.0])
X_TEST = np.array([[1.0, 1.0], [3.0, -1.0], [0.5, 2.0], [-2.0, 0.0]])
TALL_BIAS2 = [0.0488876544, 9.21229262, 2.24246862, 1.97974799]
TALL_VARIANCE = np.array([0.0463940305, 0.26845913, 0.102410608, 0.102446908])


@core("ridge_bias_variance")
def test_ridge_known():
    """It gives the squared bias and the variance of ridge's prediction at each test point."""
    expect(TALL, W_TRUE, X_TEST, 0.25, 2.0, returns=(TALL_BIAS2, TALL_VARIANCE))
    expect(TALL[:2], W_TRUE, X_TEST[:2], 3.0, 0.5, returns=([1.0, 49.0], [1.07958478, 11.3771626]))


@corner("ridge_bias_variance")
def test_ridge_wide():
    """It holds with more features than samples."""
    expect(TALL[:1], W_TRUE, X_TEST[:2], 0.5, 3.0, returns=([0.25, 90.25], [0.0703125, 0.0078125]))


@promise("ridge_bias_variance", cases=10)
@given(factor=magnitudes(0.1, 10))
def test_ridge_noise_is_variance(factor):
    """More noise raises the variance in proportion, and leaves the bias alone."""
    expect(TALL, W_TRUE, X_TEST, 0.25 * factor, 2.0, returns=(TALL_BIAS2, factor * TALL_VARIANCE))
