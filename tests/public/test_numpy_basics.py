import numpy as np

from grader.testing import core, corner, expect

SQUARE = np.array([[1.0, 2.0, 5.0], [3.0, 6.0, 1.0], [2.0, 9.0, 9.0]])
OTHER = np.array([[2.0, -1.0, 1.0], [1.0, 3.0, -2.0], [4.0, 1.0, 2.0]])


def vector(*entries):
    return np.array(entries, dtype=float)


@core("commutator")
def test_commutator_of_three():
    """It gives AB - BA for two 3 by 3 matrices."""
    expect(SQUARE, OTHER, returns=[[23, 3, -11], [10, 14, 3], [38, 2, -37]])


@corner("commutator")
def test_commutator_of_numbers():
    """Two 1 by 1 matrices give a 1 by 1 zero."""
    expect(np.array([[2.0]]), np.array([[5.0]]), returns=[[0.0]], scale=10)


@core("distance_table")
def test_equal_lengths():
    """It gives a square table when a and b are equally long."""
    expect(vector(-2, 4), vector(3, -7), returns=[[5, 5], [1, 11]])


@corner("distance_table")
def test_one_row():
    """One entry in a gives a table with one row."""
    expect(vector(3), vector(3, 8), returns=[[0, 5]])


@core("row_shares")
def test_square_table():
    """It gives the shares in a square table."""
    expect(SQUARE, returns=[[0.125, 0.25, 0.625], [0.3, 0.6, 0.1], [0.1, 0.45, 0.45]])


@corner("row_shares")
def test_zero_entries():
    """An entry of 0 has a share of 0."""
    expect(np.array([[0.0, 4.0], [3.0, 0.0]]), returns=[[0, 1], [1, 0]])


@core("mean_between")
def test_three_inside():
    """It averages three of six entries."""
    expect(vector(-8, 1.5, 12, -2, 6.5, 20), -3.0, 10.0, returns=2.0)


@corner("mean_between")
def test_on_the_bounds():
    """It counts the entries that equal a bound."""
    expect(vector(1, 2, 9, 15), 1.0, 9.0, returns=4.0)


@corner("mean_between")
def test_none_inside():
    """It raises ValueError when no entry is inside."""
    expect(vector(1, 9), 3.0, 4.0, raises=ValueError)


@core("affine_fixed_point")
def test_three_unknowns():
    """It finds the fixed point of three equations."""
    expect(OTHER, vector(-6, 9, -5), returns=[1, -2, 3])


@corner("affine_fixed_point")
def test_one_unknown():
    """One equation gives an array with one entry."""
    expect(np.array([[5.0]]), vector(8), returns=[-2.0])


@core("swap_rows")
def test_square_matrix():
    """It exchanges the last two rows of a square matrix."""
    expect(SQUARE, 2, 1, returns=[[1, 2, 5], [2, 9, 9], [3, 6, 1]])


@corner("swap_rows")
def test_same_row():
    """Exchanging a row with itself changes nothing."""
    expect(SQUARE, 1, 1, returns=SQUARE)
