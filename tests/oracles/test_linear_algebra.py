"""The linear algebra unit's references against SymPy, SciPy and scikit-learn."""

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy import linalg, optimize
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics.pairwise import linear_kernel

from solutions import linear_algebra


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_transposed_product_matches_exact_arithmetic(rng):
    A, B = rng.integers(-9, 9, (2, 3)), rng.integers(-9, 9, (3, 4))
    exact = (sympy.Matrix(A) * sympy.Matrix(B)).T
    assert linear_algebra.transposed_product(A.T, B.T).tolist() == exact.tolist()


def test_gram_matrix_is_the_linear_kernel_of_the_columns(rng):
    X = rng.normal(size=(5, 3))
    assert_allclose(linear_algebra.gram_matrix(X), linear_kernel(X.T))


def test_gradient_matches_symbolic_differentiation(rng):
    w, A, c = rng.integers(-9, 9, 3), rng.integers(-9, 9, (3, 3)), rng.integers(-9, 9, 3)
    v = sympy.Matrix(sympy.symbols("v:3"))
    q = v.T * sympy.Matrix(A) * v + sympy.Matrix(c).T * v
    exact = q.jacobian(v).subs(dict(zip(v, w, strict=True)))
    assert linear_algebra.quadratic_gradient(w, A, c).tolist() == list(exact)


def test_minimum_matches_a_search_over_the_sphere(rng):
    A = rng.normal(size=(4, 4))
    found = optimize.minimize(lambda v: v @ A @ v / (v @ v), rng.normal(size=4))
    assert linear_algebra.minimum_on_sphere(A) == pytest.approx(found.fun)


@pytest.mark.parametrize("alpha", [-2.0, 0.0, 0.3])
def test_determinant_matches_that_of_the_whole_matrix(rng, alpha):
    half = rng.normal(size=(4, 4))
    A = half + half.T
    whole = linalg.det(A + alpha * np.eye(4))
    assert linear_algebra.shifted_determinant(linalg.eigvalsh(A), alpha) == pytest.approx(whole)


@pytest.mark.parametrize("shape", [(6, 4), (4, 6)])
def test_low_rank_matches_scikit_learn(rng, shape):
    X, svd = rng.normal(size=shape), TruncatedSVD(2, algorithm="arpack", random_state=0)
    assert_allclose(linear_algebra.best_low_rank(X, 2), svd.inverse_transform(svd.fit_transform(X)))
