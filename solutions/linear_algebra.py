"""The linear algebra that ridge needs.

This unit is optional. Its points count only where the unit is named.

How answers are marked: a result is right if it matches the exact value to one
part in a million (about six digits), so do not round. A value that is 0, or
tiny beside the other numbers in the problem, may be off by a little rounding
noise. Inputs are always valid, except where a ValueError is asked for. Leave
the arrays that you are given unchanged.
"""

import numpy as np

Array = np.ndarray


def transposed_product(A_t: Array, B_t: Array) -> Array:
    """The transpose of the product AB, given the transposes of A and of B.

    A is (n, k) and B is (k, m), for any n, k, m >= 1. You are given A_t, which
    is (k, n), and B_t, which is (m, k). Return (m, n).

    >>> A_t = np.array([[1.0, 3.0], [2.0, 4.0]])
    >>> result = transposed_product(A_t, np.array([[5.0, 1.0], [0.0, 2.0]]))
    >>> np.round(result, 4).tolist()
    [[7.0, 19.0], [4.0, 8.0]]
    """
    return B_t @ A_t


def gram_matrix(X: Array) -> Array:
    """The dot product of each column of X with each column of X.

    X is (n, d), for any n, d >= 1. Return (d, d), with the dot product of
    columns j and k in row j and column k. Do not centre, scale or average.

    >>> result = gram_matrix(np.array([[1.0, 2.0], [1.0, 0.0], [1.0, 3.0]]))
    >>> np.round(result, 4).tolist()
    [[3.0, 5.0], [5.0, 13.0]]
    """
    return X.T @ X


def quadratic_gradient(w: Array, A: Array, c: Array) -> Array:
    """The gradient at w of the function q(w) = w @ A @ w + c @ w.

    w and c are (d,), and A is (d, d), d >= 1. A need not be symmetric, and q
    has no factor 1/2. Return (d,).

    >>> A = np.array([[1.0, 4.0], [0.0, 3.0]])
    >>> result = quadratic_gradient(np.array([2.0, 1.0]), A, np.array([1.0, -3.0]))
    >>> np.round(result, 4).tolist()
    [9.0, 11.0]
    """
    return (A + A.T) @ w + c


def minimum_on_sphere(A: Array) -> float:
    """The least value of v @ A @ v over all vectors v of length 1.

    A is (d, d), d >= 1, and need not be symmetric. The result may be negative
    or 0. A symmetric A is positive definite exactly when it is positive.

    >>> result = minimum_on_sphere(np.array([[2.0, 7.0], [-1.0, 2.0]]))
    >>> round(float(result), 4)
    -1.0
    """
    symmetric_part = (A + A.T) / 2
    return float(np.linalg.eigvalsh(symmetric_part).min())


def shifted_determinant(eigenvalues: Array, alpha: float) -> float:
    """The determinant of A + alpha I, given only the eigenvalues of A.

    A is a symmetric (d, d) matrix, d >= 1, and I is the identity. eigenvalues
    is (d,), in any order, and lists a repeated eigenvalue each time. They and
    alpha may be positive, negative or 0.

    >>> result = shifted_determinant(np.array([3.0, 0.0, 1.0]), 0.5)
    >>> round(float(result), 4)
    2.625
    """
    return float(np.prod(eigenvalues + alpha))


def best_low_rank(X: Array, k: int) -> Array:
    """The matrix of rank at most k that is nearest to X.

    Nearest means the least sum of squared differences between the entries.
    X is (n, d), for any n, d >= 1, and 0 <= k <= min(n, d). Return (n, d).
    Only one matrix is nearest. Do not centre X.

    >>> result = best_low_rank(np.array([[4.0, 2.0], [-2.0, -4.0]]), 1)
    >>> np.round(result, 4).tolist()
    [[3.0, 3.0], [-3.0, -3.0]]
    """
    U, s, V_t = np.linalg.svd(X)
    return U[:, :k] @ np.diag(s[:k]) @ V_t[:k]
