import numpy as np
from hypothesis import given

from grader.testing import assert_close, core, corner, expect, function, promise, student
from grader.testing.strategies import arrays

# Predicting too low costs three times as much as predicting too high.
LOPSIDED = "lambda y, f: np.maximum(3 * (y - f), f - y)"
CUBIC = "lambda y, f: np.abs(y - f) ** 3"
ROW_DISTANCE = "lambda y, f: np.sum(np.abs(y - f), axis=-1)"
LARGEST = "lambda w: np.max(np.abs(w))"
FOURTH_POWERS = "lambda w: np.sum(np.power(w, 4))"

THREE = np.array([1.0, -2.0, 4.0]), np.array([3.0, -2.5, 1.0])
FOUR = np.array([2.0, 0.5, -1.0, 3.0]), np.array([-1.0, 1.0, 1.0, 2.0])
EIGHT_LABELS = np.array([0, 1, 2, 3, 1, 0, 2, 1]), np.array([0, 3, 2, 0, 1, 0, 1, 1])
TEN_LABELS = np.array([1, 0, 4, 2, 2, 1, 0, 3, 2, 2]), np.array([0, 1, 4, 1, 2, 1, 3, 1, 4, 0])
ODD_LABELS = np.array([-1, 1, -5, 1000000]), np.array([1, 1, 5, 1000001])


@core("squared_loss")
def test_three_squared_losses():
    """It gives the losses of three predictions."""
    expect(*THREE, returns=[4.0, 0.25, 9.0])


@core("squared_loss")
def test_four_squared_losses():
    """It gives the losses of four predictions."""
    expect(*FOUR, returns=[9.0, 0.25, 4.0, 1.0])


@corner("squared_loss")
def test_one_squared_loss():
    """One sample gives a vector of length 1."""
    expect(np.array([3.0]), np.array([1.0]), returns=[4.0])


@promise("squared_loss")
@given(y=arrays(4))
def test_misses_of_known_size(y):
    """The loss depends only on the size of the miss."""
    assert_close(student(y, y + np.array([2, -2, 5, -5])), np.array([4.0, 4.0, 25.0, 25.0]), "the losses")


@core("cross_entropy")
def test_one_hot_targets():
    """It gives the losses for one-hot targets."""
    targets = np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 1.0]])
    probs = np.array([[0.9, 0.1], [0.8, 0.2], [0.4, 0.6]])
    expect(targets, probs, returns=[0.105360516, 1.609437912, 0.510825624])


@core("cross_entropy")
def test_soft_targets():
    """It gives the losses for soft targets."""
    targets = np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]])
    probs = np.array([[0.1, 0.6, 0.3], [0.25, 0.25, 0.5]])
    expect(targets, probs, returns=[1.545334794, 0.831776617])


@corner("cross_entropy")
def test_impossible_class():
    """A class with target 0 and probability 0 adds nothing."""
    expect(np.array([[0.5, 0.5, 0.0]]), np.array([[0.5, 0.5, 0.0]]), returns=[0.693147181])


@corner("cross_entropy")
def test_confidently_wrong():
    """A tiny probability for the true class is charged in full."""
    expect(np.eye(2), np.array([[1e-20, 1.0], [0.5, 0.5]]), returns=[46.05170186, 0.693147181])


@core("hinge_loss")
def test_four_hinge_losses():
    """It charges wrong signs and narrow margins, and nothing else."""
    expect(np.array([1, -1, 1, -1]), np.array([2.5, 1.5, 0.25, -0.5]), returns=[0.0, 2.5, 0.75, 0.5])


@core("hinge_loss")
def test_three_hinge_losses():
    """It treats both labels alike."""
    expect(np.array([-1, 1, -1]), np.array([-3.0, -0.75, 0.25]), returns=[0.0, 1.75, 1.25])


@corner("hinge_loss")
def test_undecided_score():
    """A single score of 0 falls a whole unit short."""
    expect(np.array([-1]), np.array([0.0]), returns=[1.0])


@core("empirical_risk")
def test_lopsided_risk():
    """It uses a loss that is not symmetric."""
    expect(function(LOPSIDED), *FOUR, returns=3.625)


@core("empirical_risk")
def test_cubic_risk():
    """It uses a loss that grows fast."""
    expect(function(CUBIC), *THREE, returns=11.70833333)


@corner("empirical_risk")
def test_risk_of_rows():
    """A sample may be a row, and its loss may be 0."""
    expect(function(ROW_DISTANCE), np.eye(2), np.array([[1.0, 0.0], [0.25, 0.75]]), returns=0.25)


@core("structural_risk")
def test_light_penalty():
    """It weighs in the largest weight, lightly."""
    expect(function(LOPSIDED), *FOUR, function(LARGEST), np.array([-3.0, 1.0, 2.0]), 0.2, returns=4.225)


@core("structural_risk")
def test_heavy_penalty():
    """It weighs in the weights' fourth powers, heavily."""
    expect(function(CUBIC), *THREE, function(FOURTH_POWERS), np.array([1.0, -2.0]), 3.0, returns=62.70833333)


@corner("structural_risk")
def test_no_penalty():
    """With lam = 0 only the fit counts."""
    expect(function(LOPSIDED), *FOUR, function(LARGEST), np.array([5.0]), 0.0, returns=3.625)


@core("error_rate")
def test_few_errors():
    """It gives the error rate of a fair classifier."""
    expect(*EIGHT_LABELS, returns=0.375)


@core("error_rate")
def test_many_errors():
    """It gives the error rate of a poor classifier."""
    expect(*TEN_LABELS, returns=0.7)


@corner("error_rate")
def test_errors_among_odd_labels():
    """Labels may be negative or large."""
    expect(*ODD_LABELS, returns=0.75)


@core("accuracy")
def test_fair_accuracy():
    """It gives the accuracy of a fair classifier."""
    expect(*EIGHT_LABELS, returns=0.625)


@core("accuracy")
def test_poor_accuracy():
    """It gives the accuracy of a poor classifier."""
    expect(*TEN_LABELS, returns=0.3)


@corner("accuracy")
def test_accuracy_among_odd_labels():
    """Labels may be negative or large."""
    expect(*ODD_LABELS, returns=0.25)
