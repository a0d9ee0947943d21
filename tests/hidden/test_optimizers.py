"""Optimizers: gradient descent, Newton and BFGS.

Each call of a gradient or Hessian is a round trip between processes, so long runs are single examples.
"""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import (
    agrees,
    assert_close,
    core,
    corner,
    function,
    promise,
    require,
    student,
)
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
@example(bowl=(np.eye(2), floats(1, 2), floats(3e29, -4e29)), step_size=0.1, steps=1)
@example(bowl=(np.eye(40), np.arange(40.0), np.ones(40)), step_size=0.1, steps=2)
@example(bowl=(np.eye(1), floats(9), floats(-5)), step_size=0.005, steps=130)
@example(bowl=(np.eye(2), floats(0, 0), floats(30, -40)), step_size=3e-6, steps=3)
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


TILTED = floats([2, 0.5], [0.5, 1])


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
@example(bowl=(np.eye(1), floats(1), floats(1e30)), height=1.0, steps=1)
@example(bowl=(np.eye(1), floats(1), floats(1e6)), height=1.0, steps=25)
@example(bowl=(np.eye(1), floats(2), floats(1.000005)), height=1.0, steps=1)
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
@example(secant=(np.eye(2), floats(1, 0), floats(2.0**-27, 1)))
@example(secant=(TILTED, floats(1e-12, 2e-12), floats(3e-12, -1e-12)))
@example(secant=(TILTED, floats(1e8, 2e8), floats(3e8, -1e8)))
@example(secant=(TILTED * 1e30, floats(1e15, 2e15), floats(3e-15, -1e-15)))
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
