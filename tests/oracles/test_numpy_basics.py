"""The NumPy unit's references against SymPy, SciPy and scikit-learn."""

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, spatial, stats
from sklearn.preprocessing import normalize

from solutions import numpy_basics


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_commutator_matches_exact_arithmetic(rng):
    A, B = rng.integers(-9, 9, (2, 4, 4))
    exact = sympy.Matrix(A) * sympy.Matrix(B) - sympy.Matrix(B) * sympy.Matrix(A)
    assert numpy_basics.commutator(A, B).tolist() == exact.tolist()


def test_distances_match_scipy(rng):
    a, b = rng.normal(size=(3, 1)), rng.normal(size=(5, 1))
    assert_allclose(numpy_basics.distance_table(a.ravel(), b.ravel()), spatial.distance.cdist(a, b))


def test_shares_match_scikit_learn(rng):
    table = rng.uniform(size=(4, 4))
    assert_allclose(numpy_basics.row_shares(table), normalize(table, "l1"))


def test_mean_matches_scipys_trimmed_mean():
    x = np.array([7.0, 1.0, 2.0, 2.0, -3.0, 9.0])
    assert numpy_basics.mean_between(x, 1.0, 7.0) == pytest.approx(stats.tmean(x, (1.0, 7.0)))


def test_fixed_point_matches_iteration(rng):
    A, b = rng.uniform(0, 0.2, (4, 4)), rng.uniform(size=4)
    iterated = optimize.fixed_point(lambda x: A @ x + b, b, xtol=1e-12, method="iteration")
    assert_allclose(numpy_basics.affine_fixed_point(A, b), iterated)


def test_swap_matches_sympy(rng):
    A = rng.integers(-9, 9, (4, 3))
    exact = sympy.Matrix(A)
    exact.row_swap(3, 1)
    assert_array_equal(numpy_basics.swap_rows(A, 3, 1), exact.tolist())
