"""Optimizers: the exercises on rows of data, SGD and logistic regression."""

from functools import partial

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import (
    agrees,
    assert_close,
    core,
    corner,
    expect,
    in_either_form,
    promise,
    reference,
    require,
    student,
)
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes, reals


def largest(values):
    return float(np.abs(values).max())


def floats(*values):
    return np.array(values, dtype=float)


def with_either_last(check, arguments, other):
    """The last argument may be taken for `other`, its twin of another type. A failure shows the first."""
    return in_either_form(check, arguments, (*arguments[:-1], other))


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


ROWS, TARGETS = floats([1, 2], [3, -1], [-2, 0.5]), floats(1, -2, 4)
MANY_ROWS = np.sin(np.arange(900.0) ** 2).reshape(300, 3)


@core("sgd_epoch")
@given(epoch=epochs())
def test_sgd_ordinary(epoch):
    """It gives the weights after one shuffled pass through all the rows."""
    with_either_last(agrees_after_epoch, epoch, epoch[-1].tolist())


@corner("sgd_epoch")
@given(epoch=awkward_epochs())
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.arange(0)))
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.array([0])))
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.array([2, 0])))
@example(epoch=(floats(1, -1), ROWS, TARGETS, 0.1, np.array([1, 1, 0, 2, 1])))
@example(epoch=(floats(0, 0), ROWS, TARGETS, 3.0, np.arange(3)))
@example(epoch=(floats(1e-12, -1e-12), ROWS, TARGETS * 1e-12, 0.1, np.arange(3)))
@example(epoch=(floats(1, -1), ROWS * 1e5, TARGETS * 1e5, 1e-11, np.arange(3)))
@example(epoch=(floats(1e30, -1e30), ROWS, TARGETS, 0.1, np.arange(3)))
@example(epoch=(floats(2), floats([3]), floats(1), 0.1, np.array([0])))
@example(epoch=(floats(1, -1), floats([0, 0], [1, 2], [3, 1]), floats(1, -1, 0), 0.1, np.arange(3)))
@example(epoch=(floats(1, -1, 2), MANY_ROWS, np.cos(np.arange(300)), 0.005, np.arange(300)[::-1].copy()))
@example(epoch=(np.ones(300), MANY_ROWS.T, TARGETS, 0.005, np.array([2, 0])))
def test_sgd_corners(epoch):
    """It follows any order (empty, partial, with repeats), for any shape and size of data and step."""
    with_either_last(agrees_after_epoch, epoch, epoch[-1].tolist())


@promise("sgd_epoch")
@given(epoch=epochs())
def test_sgd_is_descent_row_by_row(epoch):
    """A pass is a chain of gradient-descent steps, each on the loss of one row."""
    w, X, y, step_size, order = epoch
    # Central differences are exact on a quadratic, however far apart the points are.
    for i in order:
        ahead, behind = ((X[i] @ w + sign * X[i] - y[i]) ** 2 / 2 for sign in (1, -1))
        w = w - step_size * (ahead - behind) / 2
    with_either_last(partial(expect, returns=w, scale=largest(epoch[0])), epoch, order.tolist())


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
        (floats(1e-30, -1e-30), ROWS * 1e30, floats(1, 0, 1)),
        (floats(12), floats([1], [-1]), floats(0, 1)),
        (floats(12), floats([1], [-1]), floats(1, 0)),
        (MANY_ROWS[:, 0] / 50, MANY_ROWS.T, floats(1, 0, 1)),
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


def with_either_labels(check, data, **options):
    """The labels 0 and 1 may be taken for floats or for integers."""
    with_either_last(partial(check, **options), data, data[-1].astype(int))


def stays_finite(w, X, y):
    # A product can be formed in many ways, so no one set of outputs would match them all.
    loss = student(w, X, y)
    infinite = isinstance(loss, float) and np.isinf(loss)
    require(not infinite, "The loss is infinite, but no row is improbable.", mistake="product_underflows")


@core("logistic_loss")
@given(data=labelled())
def test_loss_ordinary(data):
    """It gives the loss on a small data set with both labels."""
    with_either_labels(agrees, data)


@corner("logistic_loss")
@example(data=(floats(2), np.sin(np.arange(1200.0))[:, None].round(1), np.arange(1200.0) % 2))
@logistic_corners
def test_loss_corners(data):
    """It holds for one row or many, one label only, zero weights, wide X and confident errors."""
    if len(data[1]) > 1000:
        with_either_labels(stays_finite, data)
    with_either_labels(agrees, data, scale=1)


@corner("logistic_loss", cases=20)
@huge_logits
def test_loss_robust(data):
    """Robust: it is right for logits as large as 1000, of either sign and with either label."""
    with_either_labels(agrees, data, scale=1)


@corner("logistic_loss")
def test_loss_has_no_ceiling():
    """Robust: the cost of a confident error keeps growing with the logit."""

    def keeps_growing(w, X, y):
        mild, large, huge = (student(logit * w, X, y) for logit in (1, 900, 1000))
        require(isinstance(mild, int | float), "The loss should be one number.")
        assert_close(mild, np.log(1 + np.e), "the loss at a logit of 1")
        capped = isinstance(huge, int | float) and np.isfinite(huge) and huge == large
        require(not capped, "The loss is the same at logits of 900 and 1000.", mistake="capped")
        assert_close(huge, 1000.0, "the loss at a logit of 1000")

    with_either_labels(keeps_growing, (floats(1), floats([1]), floats(0)))


@promise("logistic_loss")
@given(data=labelled())
def test_loss_is_a_likelihood(data):
    """The loss, taken over all the rows, gives back the probability of seeing these labels."""
    w, X, y = data
    odds = np.exp(X @ w)
    probability = np.prod(np.where(y == 1, odds, 1) / (1 + odds))
    with_either_labels(expect, data, returns=-np.log(probability) / len(y))


@core("logistic_gradient")
@given(data=labelled())
def test_gradient_ordinary(data):
    """It gives the gradient on a small data set with both labels."""
    with_either_labels(agrees, data, scale=largest(data[1]))


@corner("logistic_gradient")
@logistic_corners
def test_gradient_corners(data):
    """It holds for one row or many, one label only, zero weights, wide X and confident errors."""
    with_either_labels(agrees, data, scale=largest(data[1]))


@corner("logistic_gradient", cases=20)
@huge_logits
def test_gradient_robust(data):
    """Robust: it is right for logits as large as 1000, of either sign and with either label."""
    with_either_labels(agrees, data, scale=largest(data[1]))


@promise("logistic_gradient")
@given(data=labelled())
def test_gradient_is_the_slope(data):
    """Each entry is the slope of the loss along that weight."""
    w, X, y = data
    slopes = [
        (reference.logistic_loss(w + nudge, X, y) - reference.logistic_loss(w - nudge, X, y)) / 2e-5
        for nudge in 1e-5 * np.eye(len(w))
    ]
    with_either_labels(expect, data, returns=np.array(slopes), scale=100)
