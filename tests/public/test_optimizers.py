"""Public checks of the unit `optimizers`. Passing them is not the final mark."""

import numpy as np

from grader.testing import assert_close, core, corner, expect, function, promise, require, student

X = np.array([[1.0, 2.0], [3.0, -1.0], [-2.0, 0.5], [0.5, 1.5]])
TARGETS = np.array([1.0, -2.0, 4.0, 0.5])
LABELS = np.array([1.0, 0.0, 1.0, 1.0])
SQUARE = np.array([[1.0, 2.0, -1.0], [0.5, -1.0, 2.0], [-2.0, 1.5, 0.5]])
BOWL = np.array([[2.0, 0.5], [0.5, 1.0]])
BIGGER_BOWL = np.array([[3.0, 1.0, -0.5], [1.0, 2.0, 0.3], [-0.5, 0.3, 1.0]])
START = np.array([3.0, -2.0])
BIGGER_START = np.array([0.5, -0.25, 1.0])


def gradient(A):
    return function("lambda w: A @ w + np.power(w, 3) - 9", A=A)


def hessian(A):
    return function("lambda w: A + 3 * np.diag(np.square(w))", A=A)


@core("gradient_descent")
def test_descent_known_values():
    """It gives the weights after a few steps."""
    expect(gradient(BOWL), START, 0.05, 3, returns=[1.804043158, -0.1493126556])
    expect(gradient(BIGGER_BOWL), BIGGER_START, 0.1, 4, returns=[1.562306705, 1.539720095, 1.949314193])


@corner("gradient_descent")
def test_descent_corners():
    """It stays put for no steps, and does not stop because the gradient is small."""
    expect(gradient(BOWL), START, 0.1, 0, returns=[3.0, -2.0])
    expect(function("lambda w: np.multiply(w, 1e-12)"), START, 5e11, 2, returns=[0.75, -0.5])


@promise("gradient_descent")
def test_descent_finds_the_minimum():
    """Enough small steps reach the bottom of a bowl."""
    slope = function("lambda w: A @ np.subtract(w, [1, 2])", A=BOWL)
    assert_close(student(slope, START, 0.65, 30), [1.0, 2.0], "the weights")


@core("sgd_epoch")
def test_sgd_known_values():
    """It gives the weights after one shuffled pass."""
    expect(START, X, TARGETS, 0.15, np.array([2, 0, 3, 1]), returns=[-0.98540625, 0.45503125])
    expect(BIGGER_START, SQUARE, TARGETS[:3], 0.1, np.array([1, 2, 0]), returns=[-0.5435, 0.873, 0.2885])


@corner("sgd_epoch")
def test_sgd_corners():
    """It follows an order that repeats rows, leaves some out, or is empty."""
    expect(START, X, TARGETS, 0.1, np.array([2, 2, 0]), returns=[-0.09175, -0.38725])
    expect(START, X, TARGETS, 0.1, np.arange(0), returns=[3.0, -2.0])


@promise("sgd_epoch")
def test_sgd_finds_an_exact_fit():
    """Where one w fits every row, many passes find it."""
    got = student(START, X, X @ [1.0, 2.0], 0.1, np.tile(np.arange(4), 40))
    assert_close(got, [1.0, 2.0], "the weights")


@core("newton")
def test_newton_known_values():
    """It gives the weights after a few steps on a loss that is not quadratic."""
    expect(gradient(BOWL), hessian(BOWL), START, 3, returns=[1.647916948, 2.51152089])
    expect(
        gradient(BIGGER_BOWL),
        hessian(BIGGER_BOWL),
        BIGGER_START,
        2,
        returns=[1.644551219, 1.957325267, 2.170217039],
    )


@corner("newton")
def test_newton_corners():
    """It stays put for no steps, and takes a full step on a very flat loss."""
    expect(gradient(BOWL), hessian(BOWL), START, 0, returns=[3.0, -2.0])
    slope = function("lambda w: 1e-12 * np.subtract(w, [1, 2])")
    expect(slope, function("lambda w: 1e-12 * np.eye(2)"), START, 1, returns=[1.0, 2.0])


@promise("newton")
def test_newton_solves_a_quadratic():
    """One step reaches the minimum of a quadratic."""
    slope = function("lambda w: A @ np.subtract(w, [1, 2])", A=BOWL)
    assert_close(student(slope, function("lambda w: A", A=BOWL), START, 1), [1.0, 2.0], "the weights")


@core("bfgs_update")
def test_bfgs_known_values():
    """It gives the next inverse Hessian."""
    expect(
        BOWL, np.array([1.0, 2.0]), np.array([3.0, 0.5]), returns=[[0.359375, -0.15625], [-0.15625, 4.9375]]
    )
    expect(
        BIGGER_BOWL,
        np.array([2.0, -1.0, 0.5]),
        np.array([1.0, -2.0, 2.0]),
        returns=[[4.856, 1.032, -0.396], [1.032, 1.504, 0.488], [-0.396, 0.488, 0.936]],
    )


@corner("bfgs_update")
def test_bfgs_corners():
    """It holds in one dimension, and for a tiny step."""
    expect(np.array([[3.0]]), np.array([2.0]), np.array([5.0]), returns=[[0.4]])
    expect(
        BOWL,
        np.array([1e-8, 2e-8]),
        np.array([3e-8, 5e-9]),
        returns=[[0.359375, -0.15625], [-0.15625, 4.9375]],
    )


@promise("bfgs_update")
def test_bfgs_secant_condition():
    """The new estimate turns the change of gradient into the step that caused it."""
    step, change = np.array([1.0, -3.0]), np.array([2.0, -1.0])
    got = student(BOWL, step, change)
    require(np.shape(got) == (2, 2), "The new estimate should have the shape of the old one.")
    assert_close(got @ change, step, "the estimate times the change of gradient")


@core("logistic_loss")
def test_loss_known_values():
    """It gives the loss on small data sets."""
    expect(np.array([0.5, -0.75]), X, LABELS, returns=1.62183137)
    expect(BIGGER_START, SQUARE, np.array([0.0, 1.0, 0.0]), returns=0.2468653343)


@corner("logistic_loss")
def test_loss_robust():
    """Robust: it is right for huge logits, whether they are right or wrong."""
    rows = np.array([[1.0], [-1.0]])
    expect(np.array([900.0]), rows, np.array([0.0, 1.0]), returns=900.0)
    expect(np.array([900.0]), rows, np.array([1.0, 0.0]), returns=0.0, scale=1)


@promise("logistic_loss")
def test_loss_of_a_fair_coin():
    """With zero weights, every label costs as much as a toss of a fair coin."""
    assert_close(student(np.zeros(2), X, LABELS), 0.69314718056, "the loss")


@core("logistic_gradient")
def test_gradient_known_values():
    """It gives the gradient on small data sets."""
    expect(np.array([0.5, -0.75]), X, LABELS, returns=[0.8065935171, -0.9561346557])
    expect(
        BIGGER_START, SQUARE, np.array([0.0, 1.0, 0.0]), returns=[-0.1191392043, 0.351687827, -0.09118343178]
    )


@corner("logistic_gradient")
def test_gradient_robust():
    """Robust: it is right for huge logits, whether they are right or wrong."""
    rows = np.array([[1.0], [-1.0]])
    expect(np.array([900.0]), rows, np.array([0.0, 1.0]), returns=[1.0])
    expect(np.array([900.0]), rows, np.array([1.0, 0.0]), returns=[0.0], scale=1)


@promise("logistic_gradient")
def test_gradient_vanishes_at_the_best_fit():
    """With three heads in four tosses and one constant feature, it vanishes at odds of 3 to 1."""
    assert_close(student(np.log([3.0]), np.ones((4, 1)), LABELS), [0.0], "the gradient", scale=1)
