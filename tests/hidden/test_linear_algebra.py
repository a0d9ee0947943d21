import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, student
from grader.testing.strategies import arrays, awkward_arrays, generators, reals

SIZES = st.integers(2, 5)
ANY_SIZES = st.integers(1, 8)


@st.composite
def sizes(draw, count):
    """All equal half the time, since a wrong order then gives wrong values and no error."""
    if draw(st.booleans()):
        return tuple(draw(SIZES) for _ in range(count))
    return (draw(SIZES),) * count


@st.composite
def factors(draw, three_sizes, entries):
    n, k, m = draw(three_sizes)
    return draw(entries((k, n))), draw(entries((m, k)))


@st.composite
def quadratics(draw, size, entries):
    d = draw(size)
    return draw(entries(d)), draw(entries((d, d))), draw(entries(d))


def squares(size, entries):
    return size.flatmap(lambda d: entries((d, d)))


def has_one_nearest(X, k):
    """The last singular value kept is clearly above the first one dropped, or nothing is dropped."""
    s = np.linalg.svd(X, compute_uv=False)
    return k in (0, len(s)) or s[k - 1] - s[k] > 0.02 * s[0] or s[k] <= 1e-14 * s[0]


@st.composite
def ordinary_approximations(draw):
    n, d = draw(st.integers(3, 5)), draw(st.integers(3, 5))
    rng, rank = draw(generators()), min(n, d)
    left, right = (np.linalg.qr(rng.normal(size=(size, rank)))[0] for size in (n, d))
    # The singular values are far enough apart that rounding the entries cannot close a gap.
    X = left * (2 * np.arange(rank, 0, -1) + rng.uniform(-0.5, 0.5, rank)) @ right.T
    return X.round(1), draw(st.integers(1, rank - 1))


@st.composite
def awkward_approximations(draw):
    X = draw(awkward_arrays((draw(ANY_SIZES), draw(ANY_SIZES))))
    return X, draw(st.sampled_from([k for k in range(min(X.shape) + 1) if has_one_nearest(X, k)]))


def largest(array):
    return np.abs(array).max()


@core("transposed_product")
@given(pair=factors(sizes(3), arrays))
def test_product(pair):
    """It gives the transpose of AB, for square and other matrices."""
    agrees(*pair)


@corner("transposed_product")
@given(pair=factors(st.tuples(ANY_SIZES, ANY_SIZES, ANY_SIZES), awkward_arrays))
@example(pair=(np.array([[2.0], [3.0]]), np.array([[1.0, 4.0]])))
def test_product_corners(pair):
    """It holds for one row or column, zeros, and tiny and large entries."""
    agrees(*pair, scale=largest(pair[0]) * largest(pair[1]))


@core("gram_matrix")
@given(X=sizes(2).flatmap(arrays))
def test_gram(X):
    """It gives the dot product of each pair of columns."""
    agrees(X)


@corner("gram_matrix")
@given(X=st.tuples(ANY_SIZES, ANY_SIZES).flatmap(awkward_arrays))
@example(X=np.array([[2.0], [3.0]]))
@example(X=np.array([[2.0, 3.0]]))
def test_gram_corners(X):
    """It holds for one row, one column, zeros, and tiny and large entries."""
    agrees(X)


@core("quadratic_gradient")
@given(quadratic=quadratics(SIZES, arrays))
def test_gradient(quadratic):
    """It gives the gradient when A is not symmetric."""
    agrees(*quadratic)


@corner("quadratic_gradient")
@given(quadratic=quadratics(ANY_SIZES, awkward_arrays))
@example(quadratic=(np.array([2.0]), np.array([[3.0]]), np.array([-1.0])))
def test_gradient_corners(quadratic):
    """It holds for one weight, zeros, and tiny and large entries."""
    w, A, c = quadratic
    agrees(w, A, c, scale=largest(A) * largest(w) + largest(c))


@promise("quadratic_gradient")
@given(quadratic=quadratics(SIZES, arrays))
def test_slopes(quadratic):
    """Each entry is the slope of q along its own weight."""
    w, A, c = quadratic

    def q(v):
        return v @ A @ v + c @ v

    # For a quadratic, a central difference is exact at any step.
    slopes = np.array([(q(w + step) - q(w - step)) / 2 for step in np.eye(len(w))])
    assert_close(student(w, A, c), slopes, "the gradient", scale=100)


@core("minimum_on_sphere")
@given(A=squares(SIZES, arrays))
def test_minimum(A):
    """It finds the least value when A is not symmetric."""
    agrees(A, scale=largest(A))


@corner("minimum_on_sphere")
@given(A=squares(ANY_SIZES, awkward_arrays))
@example(A=np.array([[-3.0]]))
@example(A=np.array([[2.0, 1.0], [1.0, 2.0]]))
@example(A=np.array([[1.0, 2.0], [2.0, 4.0]]))
@example(A=np.array([[0.0, 1.0], [-1.0, 0.0]]))
def test_minimum_corners(A):
    """It holds for 1 by 1, singular and positive-definite matrices, and for tiny and large entries."""
    agrees(A, scale=largest(A))


@core("shifted_determinant")
@given(eigenvalues=SIZES.flatmap(arrays), alpha=reals(0.1, 3))
def test_determinant(eigenvalues, alpha):
    """It gives the determinant for eigenvalues of either sign."""
    agrees(eigenvalues, alpha, scale=np.prod(np.abs(eigenvalues) + alpha))


@corner("shifted_determinant")
@given(eigenvalues=ANY_SIZES.flatmap(awkward_arrays), alpha=st.sampled_from([0.0, 1e-6, 1.0, -2.0, 300.0]))
@example(eigenvalues=np.array([4.0]), alpha=-1.0)
@example(eigenvalues=np.array([2.0, 2.0, 0.0]), alpha=0.5)
def test_determinant_corners(eigenvalues, alpha):
    """It holds for one eigenvalue, for repeated and zero ones, and for alpha at or below 0."""
    agrees(eigenvalues, alpha, scale=np.prod(np.abs(eigenvalues) + abs(alpha)))


@core("best_low_rank")
@given(problem=ordinary_approximations())
def test_approximation(problem):
    """It finds the nearest matrix of rank k, for tall, square and wide X."""
    agrees(*problem)


@corner("best_low_rank")
@given(problem=awkward_approximations())
@example(problem=(np.array([[1.0, 2.0], [3.0, 5.0]]), 0))
@example(problem=(np.array([[1.0, 2.0], [3.0, 5.0]]), 2))
@example(problem=(np.array([[1.0, 2.0, -2.0]]), 1))
def test_approximation_corners(problem):
    """It holds for k = 0, for k at or above the rank of X, and for one row or column."""
    agrees(*problem, scale=largest(problem[0]))
