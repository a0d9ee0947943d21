import numpy as np

from grader.testing import core, corner, expect

SQUARE = np.array([[2.0, -1.0, 1.0], [1.0, 3.0, -2.0], [4.0, 1.0, 2.0]])
TALL = np.array([[1.0, 2.0], [-3.0, 1.0], [2.0, 4.0]])
# Three matrices of rank 1, at right angles to each other, the largest first.
TERMS = [
    3 * np.outer([1, 2, 2], [2, 3, 6]),
    2 * np.outer([2, 1, -2], [6, 2, -3]),
    1.0 * np.outer([2, -2, 1], [3, -6, 2]),
]


def vector(*entries):
    return np.array(entries, dtype=float)


@core("transposed_product")
def test_unequal_sizes():
    """It gives the transpose of AB when the sizes differ."""
    expect(TALL, SQUARE, returns=[[7, 7], [-12, -3], [5, 17]])


@corner("transposed_product")
def test_row_times_column():
    """A row times a column gives a 1 by 1 matrix."""
    expect(np.array([[1.0], [2.0]]), np.array([[3.0, 4.0]]), returns=[[11.0]])


@core("gram_matrix")
def test_square_gram():
    """It pairs the columns of a square matrix."""
    expect(SQUARE, returns=[[21, 5, 8], [5, 11, -5], [8, -5, 9]])


@corner("gram_matrix")
def test_one_column():
    """One column gives a 1 by 1 matrix."""
    expect(np.array([[3.0], [4.0]]), returns=[[25.0]])


@core("quadratic_gradient")
def test_three_weights():
    """It gives the gradient in three weights."""
    expect(vector(1, -2, 3), SQUARE, vector(2, 5, -1), returns=[21, -10, 18])


@corner("quadratic_gradient")
def test_at_zero():
    """At w = 0 only the linear term has a slope."""
    expect(vector(0, 0, 0), SQUARE, vector(2, 5, -1), returns=[2, 5, -1])


@core("minimum_on_sphere")
def test_negative_minimum():
    """It finds a minimum below every diagonal entry."""
    expect(np.array([[1.0, 9.0], [-1.0, -5.0]]), returns=-7.0)


@corner("minimum_on_sphere")
def test_positive_definite():
    """A positive-definite matrix has a positive minimum."""
    expect(np.array([[5.0, 2.0], [2.0, 5.0]]), returns=3.0)


@core("shifted_determinant")
def test_either_sign():
    """It gives the determinant for eigenvalues of either sign."""
    expect(vector(-5, 1.5, 4), 2.0, returns=-63.0)


@corner("shifted_determinant")
def test_repeated_eigenvalue():
    """A repeated eigenvalue counts each time."""
    expect(vector(4, 4), -1.0, returns=9.0)


@core("best_low_rank")
def test_rank_one():
    """It keeps the largest of three terms."""
    expect(sum(TERMS), 1, returns=TERMS[0])


@core("best_low_rank")
def test_rank_two():
    """It keeps the larger two of three terms."""
    expect(sum(TERMS), 2, returns=TERMS[0] + TERMS[1])


@corner("best_low_rank")
def test_rank_zero():
    """Rank 0 gives a matrix of zeros."""
    expect(TALL, 0, returns=np.zeros((3, 2)), scale=4)


@corner("best_low_rank")
def test_full_rank():
    """With k as large as it can be, X comes back whole."""
    expect(TALL, 2, returns=TALL)
