"""NumPy for people who know the mathematics.

This unit is optional. Its points count only where the unit is named.

How answers are marked: a result is right if it matches the exact value to one
part in a million (about six digits), so do not round. A value that is 0, or
tiny beside the other numbers in the problem, may be off by a little rounding
noise. Inputs are always valid, except where a ValueError is asked for. Leave
the arrays that you are given unchanged.
"""

import numpy as np

Array = np.ndarray


def commutator(A: Array, B: Array) -> Array:
    """The matrix AB - BA, where AB and BA are matrix products.

    A and B are (n, n), n >= 1. Return (n, n).

    >>> A = np.array([[1.0, 2.0], [3.0, 4.0]])
    >>> result = commutator(A, np.array([[0.0, 1.0], [5.0, 2.0]]))
    >>> np.round(result, 4).tolist()
    [[7.0, 1.0], [9.0, -7.0]]
    """
    raise NotImplementedError


def distance_table(a: Array, b: Array) -> Array:
    """The distance from each number in a to each number in b.

    a is (n,) and b is (m,), for any n, m >= 1. Return (n, m), with the absolute
    difference of a[i] and b[j] in row i and column j.

    >>> result = distance_table(np.array([1.0, 5.0]), np.array([0.0, 3.0, 9.0]))
    >>> np.round(result, 4).tolist()
    [[1.0, 2.0, 8.0], [5.0, 2.0, 4.0]]
    """
    raise NotImplementedError


def row_shares(table: Array) -> Array:
    """Each entry of the table as a share of its row's total.

    table is (n, m), for any n, m >= 1. No entry is negative, and each row has a
    positive one. Return (n, m), with rows that each add up to 1.

    >>> result = row_shares(np.array([[1.0, 1.0, 2.0], [6.0, 3.0, 1.0]]))
    >>> np.round(result, 4).tolist()
    [[0.25, 0.25, 0.5], [0.6, 0.3, 0.1]]
    """
    raise NotImplementedError


def mean_between(x: Array, low: float, high: float) -> float:
    """The mean of those entries of x that lie between low and high.

    x is (n,), n >= 1, and low <= high. An entry that equals low or high counts,
    and a value that is repeated counts each time.
    Raise ValueError if no entry lies there.

    >>> result = mean_between(np.array([9.0, 2.0, -4.0, 5.0]), 1.0, 7.0)
    >>> round(float(result), 4)
    3.5
    """
    raise NotImplementedError


def affine_fixed_point(A: Array, b: Array) -> Array:
    """The vector x that satisfies x = Ax + b.

    A is (n, n) and b is (n,), n >= 1. Return (n,). A need not be small or
    symmetric. There is exactly one such x, and the linear system that you will
    solve for it has a condition number of at most 1000.

    >>> A = np.array([[0.5, 0.25], [0.0, 0.75]])
    >>> result = affine_fixed_point(A, np.array([3.0, 1.0]))
    >>> np.round(result, 4).tolist()
    [8.0, 4.0]
    """
    raise NotImplementedError


def swap_rows(A: Array, i: int, j: int) -> Array:
    """A new matrix that is A with rows i and j exchanged.

    A is (n, m), for any n, m >= 1. Rows are numbered from 0 to n - 1, and i may
    equal j. Return (n, m). A itself must stay as it is.

    >>> A = np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
    >>> result = swap_rows(A, 0, 2)
    >>> np.round(result, 4).tolist()
    [[5.0, 6.0], [3.0, 4.0], [1.0, 2.0]]
    """
    raise NotImplementedError
