"""Least squares: the powers of x, and a polynomial's values."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays

LONG = np.sin(np.arange(1201.0))


def ordinary_vectors(shortest, longest):
    return st.integers(shortest, longest).flatmap(lambda n: arrays(n, -3, 3))


def awkward_vectors(longest):
    return st.integers(1, longest).flatmap(awkward_arrays)


@core("polynomial_features")
@given(x=ordinary_vectors(2, 6), degree=st.sampled_from([2, 3, 1, 4, 5]))
def test_features(x, degree):
    """Each row holds the rising powers of its point."""
    agrees(x, degree)


@corner("polynomial_features")
@given(x=awkward_vectors(12), degree=st.integers(0, 16))
@example(x=np.array([2.0, -3.0]), degree=0)
@example(x=np.array([2.0]), degree=0)
@example(x=np.array([2.0]), degree=3)
@example(x=np.array([0.0, 2.0, 0.0]), degree=2)
@example(x=np.array([3e-7, -2e-4]), degree=2)
@example(x=np.array([1e5, -30.0]), degree=9)
@example(x=np.array([1.1, -0.9]), degree=120)
@example(x=LONG, degree=2)
def test_features_corners(x, degree):
    """It holds for degree 0, high degrees, one point, zeros, and tiny or large x."""
    agrees(x, degree)


@corner("polynomial_features")
def test_features_keep_their_digits():
    """Every power is right, however far it is from the others in size."""
    x, degree = np.array([3e-7, -0.7, 2e6]), 20
    X, expected = student(x, degree), reference.polynomial_features(x, degree)
    assert_close(X, expected, "the design matrix")
    assert_close(X / expected, np.ones(X.shape), "each entry divided by its true value")


@promise("polynomial_features")
@given(x=ordinary_vectors(2, 6), degree=st.integers(2, 5))
def test_features_make_it_linear(x, degree):
    """A polynomial is a weighted sum of the columns."""
    X = student(x, degree)
    require(np.shape(X) == (len(x), degree + 1), "There should be a row per point and a column per power.")
    w = np.arange(1.0, degree + 2)
    scale = np.polyval(w[::-1], np.abs(x).max())
    assert_close(X @ w, np.polyval(w[::-1], x), "the columns weighted 1, 2, 3, ...", scale=scale)


def value_scale(w, x):
    return np.polyval(np.abs(w[::-1]), np.abs(x).max())


@core("predict_polynomial")
@given(w=ordinary_vectors(2, 6), x=ordinary_vectors(2, 6))
def test_prediction(w, x):
    """It gives the polynomial's value at each point."""
    agrees(w, x, scale=value_scale(w, x))


@corner("predict_polynomial")
@given(w=awkward_vectors(17), x=awkward_vectors(12))
@example(w=np.array([3.0]), x=np.array([1.0, -2.0, 4.0]))
@example(w=np.array([3.0]), x=np.array([2.0]))
@example(w=np.array([1.0, -2.0, 3.0]), x=np.array([2.0]))
@example(w=np.array([1.0, -2.0, 3.0]), x=np.array([0.0, 1.0, 0.0]))
@example(w=np.array([0.0, 2.0, 0.0, -1.0, 0.0]), x=np.array([2.0, -3.0]))
@example(w=np.array([0.0, 0.0]), x=np.array([2.0, -3.0]))
@example(w=np.array([1e-9, -2e-9, 3e-9]), x=np.array([2.0, -3.0]))
@example(w=np.array([0.0, 2.0, 1.0]), x=np.array([3e-20, -1e-20]))
@example(w=np.array([1.0, -2.0, 3.0]), x=np.array([1e20, -2e20]))
@example(w=LONG[1:122], x=np.array([1.1, -0.9]))
@example(w=np.array([1.0, -2.0, 3.0]), x=LONG)
@example(w=np.array([1.0, -2e-15, 3e-30]), x=np.array([2e15, -1e15]))
def test_prediction_corners(w, x):
    """It holds for a constant, high degrees, one point, zeros, and tiny or large values."""
    agrees(w, x, scale=value_scale(w, x))


@promise("predict_polynomial")
@given(roots=ordinary_vectors(2, 4), x=ordinary_vectors(2, 6))
def test_prediction_matches_factors(roots, x):
    """A polynomial that was multiplied out has the same values as its factors."""
    w = np.poly(roots)[::-1].copy()
    assert_close(student(w, x), np.prod(x[:, None] - roots, axis=1), "the values", scale=value_scale(w, x))
