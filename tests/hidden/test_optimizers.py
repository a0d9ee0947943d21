"""Hidden checks of the unit `optimizers`.

Each call of a gradient or Hessian is a round trip between processes, so long runs are single examples.
"""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, function, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes, reals


def largest(values):
    return float(np.abs(values).max())


def floats(*values):
    return np.array(values, dtype=float)


@st.composite
def positive_definite(draw, d):
    """A symmetric matrix with one-decimal entries, and no zero among them."""
    rng = draw(generators())
    upper = np.triu(rng.integers(1, 10, (d, d)) * rng.choice([-1, 1], (d, d)), 1)
    off_diagonal = upper + upper.T
    return (off_diagonal + np.diag(np.abs(off_diagonal).sum(axis=1) + rng.integers(2, 20, d))) / 10


@st.composite
def bowls(draw, least=2, starts=arrays):
    """(A, b, w0): the quadratic part of a loss, and a start."""
    d = draw(st.integers(least, 4))
    return draw(positive_definite(d)), draw(arrays(d)), draw(starts(d))


def bent_gradient(A, b):
    return function("lambda w: A @ w + np.tanh(w) - b", A=A, b=b)


@core("gradient_descent")
@given(bowl=bowls(), step_size=reals(0.02, 0.2), steps=st.integers(2, 4))
def test_descent_ordinary(bowl, step_size, steps):
    """It gives the weights after a few steps down a smooth loss."""
    A, b, w0 = bowl
    agrees(bent_gradient(A, b), w0, step_size, steps, scale=largest(w0))


@corner("gradient_descent", cases=30)
@given(bowl=bowls(1, awkward_arrays), step_size=magnitudes(1e-4, 30), steps=st.integers(0, 3))
@example(bowl=(np.eye(2), floats(1, 2), floats(3, -4)), step_size=0.1, steps=0)
@example(bowl=(np.eye(2), floats(1, 2), floats(3, -4)), step_size=0.1, steps=1)
@example(bowl=(np.eye(1), floats(1), floats(3)), step_size=0.1, steps=2)
@example(bowl=(np.eye(2), floats(1, 2), floats(0, 0)), step_size=0.1, steps=2)
@example(bowl=(np.eye(2), floats(0, 0), floats(0, 0)), step_size=0.1, steps=2)
@example(bowl=(np.eye(2), floats(1, 2), floats(3, -4)), step_size=5.0, steps=4)
@example(bowl=(np.eye(2) * 1e9, floats(1, 2), floats(3, -4)), step_size=1e-10, steps=3)
@example(bowl=(np.eye(2), floats(0, 0), floats(3e-15, -4e-15)), step_size=0.1, steps=3)
@example(bowl=(np.eye(2), floats(1, 2), floats(3e40, -4e40)), step_size=0.1, steps=1)
@example(bowl=(np.eye(40), np.arange(40.0), np.ones(40)), step_size=0.1, steps=2)
@example(bowl=(np.eye(1), floats(9), floats(-5)), step_size=0.005, steps=130)
def test_descent_corners(bowl, step_size, steps):
    """It takes exactly the steps asked for: none or many, tiny or far too long, from any start."""
    A, b, w0 = bowl
    agrees(bent_gradient(A, b), w0, step_size, steps, scale=largest(w0))


@promise("gradient_descent", cases=15)
@given(bowl=bowls(), step_size=reals(0.02, 0.2), steps=st.integers(2, 4))
def test_descent_contracts(bowl, step_size, steps):
    """On a quadratic, each step shrinks the error along each axis of the bowl by that axis's own factor."""
    A, best, w0 = bowl
    curvatures, axes = np.linalg.eigh(A)
    remaining = axes @ ((1 - step_size * curvatures) ** steps * (axes.T @ (w0 - best)))
    got = student(function("lambda w: A @ (w - best)", A=A, best=best), w0, step_size, steps)
    assert_close(got, best + remaining, "the weights", scale=largest(w0))


@st.composite
def epochs(draw):
    n, d = draw(st.integers(3, 6)), draw(st.integers(2, 4))
    order = draw(generators()).permutation(n)
    if (np.diff(order) > 0).all():
        order = np.roll(order, 1)
    return draw(arrays(d)), draw(arrays((n, d), -2, 2)), draw(arrays(n)), draw(reals(0.02, 0.2)), order


@st.composite
def awkward_epochs(draw):
    n, d = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    X = draw(awkward_arrays((n, d)))
    step_size = draw(magnitudes(1e-3, 4)) / (largest(X) or 1.0) ** 2
    order = draw(generators()).integers(0, n, draw(st.integers(0, 8)))
    return draw(awkward_arrays(d)), X, draw(awkward_arrays(n)), step_size, order


def agrees_after_epoch(w, X, y, step_size, order):
    agrees(w, X, y, step_size, order, scale=max(largest(w), step_size * largest(X) * largest(y)))


TILTED = floats([2, 0.5], [0.5, 1])
ROWS, TARGETS = floats([1, 2], [3, -1], [-2, 0.5]), floats(1, -2, 4)
MANY_ROWS = np.sin(np.arange(900.0) ** 2).reshape(300, 3)


@core("sgd_epoch")
@given(epoch=epochs())
def test_sgd_ordinary(epoch):
    """It gives the weights after one shuffled pass through all the rows."""
    agrees_after_epoch(*epoch)


@corner("sgd_epoch")
@given(epoch=awkward_epochs())
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.arange(0)))
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.array([0])))
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.array([2, 0])))
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.array([1, 1, 0, 2, 1])))
@example(epoch=(floats(0, 0), ROWS, TARGETS, 3.0, np.arange(3)))
@example(epoch=(floats(1e-12, -1e-12), ROWS, TARGETS * 1e-12, 0.1, np.arange(3)))
@example(epoch=(floats(1, -1), ROWS * 1e5, TARGETS * 1e5, 1e-11, np.arange(3)))
@example(epoch=(floats(1e40, -1e40), ROWS, TARGETS, 0.1, np.arange(3)))
@example(epoch=(floats(2), floats([3]), floats(1), 0.1, np.array([0])))
@example(epoch=(floats(1, -1), floats([0, 0], [1, 2], [3, 1]), floats(1, -1, 0), 0.1, np.arange(3)))
@example(epoch=(floats(1, -1, 2), MANY_ROWS, np.cos(np.arange(300)), 0.005, np.arange(300)[::-1].copy()))
def test_sgd_corners(epoch):
    """It follows any order (empty, partial, with repeats), for any shape and size of data and step."""
    agrees_after_epoch(*epoch)


@promise("sgd_epoch")
@given(epoch=epochs())
def test_sgd_is_descent_row_by_row(epoch):
    """A pass is a chain of gradient-descent steps, each on the loss of one row."""
    w, X, y, step_size, order = epoch
    # Central differences are exact on a quadratic, however far apart the points are.
    for i in order:
        ahead, behind = ((X[i] @ w + sign * X[i] - y[i]) ** 2 / 2 for sign in (1, -1))
        w = w - step_size * (ahead - behind) / 2
    assert_close(student(*epoch), w, "the weights", scale=largest(epoch[0]))


def quartic(A, b, height=1.0):
    """The gradient and Hessian of a loss on which Newton's method needs several steps."""
    return (
        function("lambda w: height * (A @ w + np.power(w, 3) - b)", A=A, b=b, height=height),
        function("lambda w: height * (A + 3 * np.diag(np.square(w)))", A=A, height=height),
    )


@core("newton")
@given(bowl=bowls(), steps=st.integers(2, 3))
@example(bowl=(TILTED, floats(9, 8), floats(0.1, -0.2)), steps=2)
def test_newton_ordinary(bowl, steps):
    """It gives the weights after a few steps on a loss that is not quadratic."""
    A, b, w0 = bowl
    agrees(*quartic(A, b), w0, steps, scale=largest(w0))


@corner("newton", cases=20)
@given(bowl=bowls(1), height=magnitudes(1e-9, 1e9), steps=st.integers(0, 3))
@example(bowl=(np.eye(2), floats(1, 2), floats(3, -4)), height=1.0, steps=0)
@example(bowl=(np.eye(2), floats(1, 2), floats(3, -4)), height=1.0, steps=1)
@example(bowl=(np.eye(1), floats(1), floats(3)), height=1.0, steps=2)
@example(bowl=(np.eye(2), floats(1, 2), floats(0, 0)), height=1.0, steps=2)
@example(bowl=(np.eye(2), floats(0, 0), floats(0, 0)), height=1.0, steps=2)
@example(bowl=(np.eye(2), floats(1, 2), floats(3, -4)), height=1e-15, steps=2)
@example(bowl=(np.eye(2), floats(0, 0), floats(3e-15, -4e-15)), height=1.0, steps=1)
@example(bowl=(np.diag([1, 0.002]), floats(1, 2), floats(0, 0)), height=1.0, steps=1)
@example(bowl=(np.eye(30) + 0.5, np.arange(30.0), np.ones(30)), height=1.0, steps=2)
@example(bowl=(np.eye(1), floats(1), floats(1e45)), height=1.0, steps=1)
@example(bowl=(np.eye(1), floats(1), floats(1e6)), height=1.0, steps=25)
def test_newton_corners(bowl, height, steps):
    """It takes exactly the steps asked for, none or many, however flat or steep the loss."""
    A, b, w0 = bowl
    agrees(*quartic(A, b, height), w0, steps, scale=largest(w0))


@corner("newton", cases=5)
@given(w0=arrays(2, 1.1, 1.6), steps=st.integers(1, 2))
@example(w0=floats(-2, 1.5), steps=2)
def test_newton_overshoots(w0, steps):
    """It takes the full step even where that overshoots the minimum."""
    gradient = function("lambda w: w / np.hypot(1, w)")
    agrees(gradient, function("lambda w: np.diag(np.hypot(1, w) ** -3)"), w0, steps)


@promise("newton", cases=15)
@given(bowl=bowls())
def test_newton_solves_a_quadratic(bowl):
    """One step reaches the minimum of a quadratic from any start."""
    A, best, w0 = bowl
    gradient = function("lambda w: A @ (w - best)", A=A, best=best)
    got = student(gradient, function("lambda w: A", A=A), w0, 1)
    assert_close(got, best, "the weights after one step", scale=largest(w0))


@st.composite
def secants(draw, least=2):
    """(inverse Hessian, step, gradient change), as a step on a convex quadratic gives them."""
    d = draw(st.integers(least, 5))
    step = draw(arrays(d))
    return draw(positive_definite(d)), step, draw(positive_definite(d)) @ step


@st.composite
def rescaled_secants(draw):
    inverse_hessian, step, change = draw(secants(least=1))
    length, steepness = draw(magnitudes(1e-9, 1e5)), draw(magnitudes(1e-6, 1e6))
    misjudged = draw(magnitudes(0.01, 100))
    return inverse_hessian * misjudged / steepness, step * length, change * length * steepness


@core("bfgs_update")
@given(secant=secants())
def test_bfgs_ordinary(secant):
    """It gives the next inverse Hessian after an ordinary step."""
    agrees(*secant, scale=largest(secant[0]))


@corner("bfgs_update")
@given(secant=rescaled_secants())
@example(secant=(floats([3]), floats(-2), floats(-5)))
@example(secant=(np.eye(3), floats(1, 0, 0), floats(2, 0, 1)))
@example(secant=(np.eye(2), floats(1, 2), floats(3, 6)))
@example(secant=(TILTED, floats(3, 2.5), floats(1, 2)))
@example(secant=(TILTED, floats(1, 1), floats(1, -0.99)))
@example(secant=(TILTED, floats(1e-12, 2e-12), floats(3e-12, -1e-12)))
@example(secant=(TILTED, floats(1e8, 2e8), floats(3e8, -1e8)))
@example(secant=(TILTED * 1e40, floats(1e20, 2e20), floats(3e-20, -1e-20)))
@example(secant=(np.eye(30) + 0.1, np.arange(30.0), np.arange(30.0) + 5))
def test_bfgs_corners(secant):
    """It holds in one dimension, for tiny and huge steps, and where the curvature is barely positive."""
    agrees(*secant, scale=largest(secant[0]))


@promise("bfgs_update")
@given(secant=secants())
def test_bfgs_secant_condition(secant):
    """The new estimate is symmetric, and turns the change of gradient into the step that caused it."""
    _, step, change = secant
    got = student(*secant)
    require(np.shape(got) == secant[0].shape, "The new estimate should have the shape of the old one.")
    assert_close(got @ change, step, "the estimate times the change of gradient", scale=100 * largest(step))
    assert_close(got.T, got, "the transpose of the estimate")


def with_top_logit(w, X, top):
    """w, rescaled so that the largest logit is about `top` in size, and no more."""
    reach = largest(np.abs(X) @ np.abs(w))
    return w * 2.0 ** np.floor(np.log2(top / reach)) if reach else w


@st.composite
def labelled(draw):
    """(w, X, y) with both labels, and logits so small that the plainest formula is exact."""
    n, d = draw(st.integers(3, 7)), draw(st.integers(2, 4))
    rng, X = draw(generators()), draw(arrays((n, d), -2, 2))
    y = rng.permutation(np.append([0.0, 1.0], rng.integers(0, 2, n - 2)))
    return with_top_logit(draw(arrays(d)), X, 5), X, y


@st.composite
def awkward_labelled(draw, top, entries=awkward_arrays):
    n, d = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    X, y = draw(entries((n, d))), draw(generators()).integers(0, 2, n).astype(float)
    return with_top_logit(draw(entries(d)), X, draw(top)), X, y


def logistic_corners(test):
    for data in [
        (floats(0.5), floats([2]), floats(1)),
        (floats(1, -1, 0.5), floats([2, 1, 3]), floats(0)),
        (floats(0, 0), ROWS, floats(1, 0, 1)),
        (floats(1, -1), ROWS, floats(0, 0, 0)),
        (floats(1, -1), ROWS, floats(1, 1, 1)),
        (floats(1, -1), np.zeros((3, 2)), floats(1, 0, 1)),
        (floats(1e6, -1e6), ROWS * 1e-6, floats(1, 0, 1)),
        (floats(1e-40, -1e-40), ROWS * 1e40, floats(1, 0, 1)),
        (floats(12), floats([1], [-1]), floats(0, 1)),
        (floats(1, -1, 0.5), MANY_ROWS, np.arange(300.0) % 2),
    ]:
        test = example(data=data)(test)
    return given(data=awkward_labelled(magnitudes(1e-3, 12)))(test)


def huge_logits(test):
    for logit in (40, 1000):
        for labels in ([1, 0], [0, 1], [1, 1], [0, 0]):
            test = example(data=(floats(logit), floats([1], [-1]), floats(*labels)))(test)
    test = example(data=(floats(1000), floats([1], [0.001], [0], [-1]), floats(0, 1, 1, 0)))(test)
    return given(data=awkward_labelled(magnitudes(50, 1000), arrays))(test)


@core("logistic_loss")
@given(data=labelled())
def test_loss_ordinary(data):
    """It gives the loss on a small data set with both labels."""
    agrees(*data)


@corner("logistic_loss")
@logistic_corners
def test_loss_corners(data):
    """It holds for one row or many, one label only, zero weights, wide X and confident errors."""
    agrees(*data, scale=1)


@corner("logistic_loss", cases=20)
@huge_logits
def test_loss_robust(data):
    """Robust: it is right for logits as large as 1000, of either sign and with either label."""
    agrees(*data, scale=1)


@corner("logistic_loss")
def test_loss_has_no_ceiling():
    """Robust: the cost of a confident error keeps growing with the logit."""
    mild, large, huge = (student(floats(logit), floats([1]), floats(0)) for logit in (1, 900, 1000))
    require(isinstance(mild, int | float), "The loss should be one number.")
    assert_close(mild, np.log(1 + np.e), "the loss at a logit of 1")
    capped = isinstance(huge, int | float) and np.isfinite(huge) and huge == large
    require(not capped, "The loss is the same at logits of 900 and 1000.", mistake="capped")
    assert_close(huge, 1000.0, "the loss at a logit of 1000")


@promise("logistic_loss")
@given(data=labelled())
def test_loss_is_a_likelihood(data):
    """The loss, taken over all the rows, gives back the probability of seeing these labels."""
    w, X, y = data
    odds = np.exp(X @ w)
    probability = np.prod(np.where(y == 1, odds, 1) / (1 + odds))
    assert_close(student(w, X, y), -np.log(probability) / len(y), "the loss")


@core("logistic_gradient")
@given(data=labelled())
def test_gradient_ordinary(data):
    """It gives the gradient on a small data set with both labels."""
    agrees(*data, scale=largest(data[1]))


@corner("logistic_gradient")
@logistic_corners
def test_gradient_corners(data):
    """It holds for one row or many, one label only, zero weights, wide X and confident errors."""
    agrees(*data, scale=largest(data[1]))


@corner("logistic_gradient", cases=20)
@huge_logits
def test_gradient_robust(data):
    """Robust: it is right for logits as large as 1000, of either sign and with either label."""
    agrees(*data, scale=largest(data[1]))


@promise("logistic_gradient")
@given(data=labelled())
def test_gradient_is_the_slope(data):
    """Each entry is the slope of the loss along that weight."""
    w, X, y = data
    slopes = [
        (reference.logistic_loss(w + nudge, X, y) - reference.logistic_loss(w - nudge, X, y)) / 2e-5
        for nudge in 1e-5 * np.eye(len(w))
    ]
    assert_close(student(w, X, y), np.array(slopes), "the gradient", scale=100)
