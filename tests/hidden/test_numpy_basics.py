import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, student
from grader.testing.strategies import arrays, awkward_arrays, generators, matrices

SIZES = st.integers(2, 5)
ANY_SIZES = st.integers(1, 9)


@st.composite
def shapes(draw):
    """Square half the time, since a wrong axis then gives wrong values and no error."""
    n = draw(SIZES)
    return n, draw(st.just(n) | SIZES)


@st.composite
def square_pairs(draw, sizes, entries):
    n = draw(sizes)
    return draw(entries((n, n))), draw(entries((n, n)))


@st.composite
def ordinary_points(draw):
    n, m = draw(shapes())
    return draw(arrays(n)), draw(arrays(m))


@st.composite
def awkward_tables(draw):
    table = np.abs(draw(awkward_arrays((draw(ANY_SIZES), draw(ANY_SIZES)))))
    table[table.sum(axis=1) == 0, 0] = 2.0
    return table


@st.composite
def ordinary_ranges(draw):
    """Two entries or more lie inside, some on each side of them, and none on a bound."""
    x = draw(arrays(draw(st.integers(4, 9))))
    ordered = np.sort(x)
    first = draw(st.integers(1, len(x) - 3))
    last = draw(st.integers(first + 1, len(x) - 2))
    low, high = ordered[first - 1 : first + 1].mean(), ordered[last : last + 2].mean()
    return x, float(f"{low:.10g}"), float(f"{high:.10g}")


@st.composite
def awkward_ranges(draw):
    x = draw(awkward_arrays(draw(ANY_SIZES)))
    bounds = st.sampled_from([*x.tolist(), -1.0, 0.0, 2.5])
    return x, *sorted([draw(bounds), draw(bounds)])


@st.composite
def equations(draw, sizes, condition, entries):
    n = draw(sizes)
    return np.eye(n) - draw(matrices(n, n, condition)), draw(entries(n))


@st.composite
def ordinary_swaps(draw):
    n = draw(st.integers(3, 5))
    i, j = draw(generators()).permutation(n)[:2].tolist()
    return draw(arrays((n, draw(st.just(n) | SIZES)))), i, j


@st.composite
def awkward_swaps(draw):
    n = draw(ANY_SIZES)
    rows = st.integers(0, n - 1)
    return draw(awkward_arrays((n, draw(ANY_SIZES)))), draw(rows), draw(rows)


TABLES = shapes().flatmap(lambda shape: arrays(shape, 0.1, 9))


def product_scale(A, B):
    return np.abs(A).max() * np.abs(B).max()


@core("commutator")
@given(pair=square_pairs(SIZES, arrays))
def test_commutator(pair):
    """It gives AB - BA for two square matrices."""
    agrees(*pair, scale=product_scale(*pair))


@corner("commutator")
@given(pair=square_pairs(ANY_SIZES, awkward_arrays))
@example(pair=(np.array([[2.0]]), np.array([[3.0]])))
def test_commutator_corners(pair):
    """It holds for 1 by 1 matrices, zeros, and tiny and large entries."""
    agrees(*pair, scale=product_scale(*pair))


@core("distance_table")
@given(points=ordinary_points())
def test_distances(points):
    """It gives the distance of every pair, with a row for each entry of a."""
    agrees(*points)


@corner("distance_table")
@given(a=ANY_SIZES.flatmap(awkward_arrays), b=ANY_SIZES.flatmap(awkward_arrays))
@example(a=np.array([2.0]), b=np.array([2.0, -1.0]))
@example(a=np.array([2.0, -1.0]), b=np.array([0.5]))
def test_distance_corners(a, b):
    """It holds for a single entry, equal entries, and tiny and large ones."""
    agrees(a, b, scale=np.abs(a).max())


@core("row_shares")
@given(table=TABLES)
def test_shares(table):
    """It divides each entry by the total of its own row."""
    agrees(table)


@corner("row_shares")
@given(table=awkward_tables())
@example(table=np.array([[3.0], [0.5]]))
@example(table=np.array([[3e-9, 0.0, 1e-9]]))
def test_share_corners(table):
    """It holds for one row, one column, zeros, and tiny and large entries."""
    agrees(table)


@core("mean_between")
@given(problem=ordinary_ranges())
def test_mean(problem):
    """It averages the entries between the bounds, and no others."""
    agrees(*problem, scale=5)


@corner("mean_between")
@given(problem=awkward_ranges())
@example(problem=(np.array([1.0, 2.0, 2.0, 7.0, 9.0]), 1.0, 7.0))
@example(problem=(np.array([4.0]), 4.0, 4.0))
@example(problem=(np.array([0.0, 3.0, 8.0]), -1.0, 5.0))
@example(problem=(np.array([1.0, 9.0]), 2.0, 5.0))
def test_mean_corners(problem):
    """It counts entries on a bound and repeated ones, and raises ValueError when none is inside."""
    agrees(*problem, scale=np.abs(problem[0]).max())


@core("affine_fixed_point")
@given(equation=equations(SIZES, 30.0, arrays))
def test_fixed_point(equation):
    """It finds the fixed point for a matrix that is not symmetric."""
    agrees(*equation)


@corner("affine_fixed_point")
@given(equation=equations(ANY_SIZES, 1e3, awkward_arrays))
@example(equation=(np.array([[3.0]]), np.array([4.0])))
@example(equation=(np.zeros((2, 2)), np.array([4.0, -1.0])))
def test_fixed_point_corners(equation):
    """It holds for one unknown, for A or b all zeros, and for tiny and large b."""
    agrees(*equation)


@promise("affine_fixed_point")
@given(equation=equations(SIZES, 30.0, arrays))
def test_it_is_fixed(equation):
    """Putting the result into Ax + b gives it back."""
    A, b = equation
    x = student(A, b)
    assert_close(x, A @ x + b, "x, beside Ax + b,", scale=100)


@core("swap_rows")
@given(swap=ordinary_swaps())
def test_swap(swap):
    """It exchanges two rows, and leaves the others where they are."""
    agrees(*swap)


@corner("swap_rows")
@given(swap=awkward_swaps())
@example(swap=(np.array([[1.0, 2.0]]), 0, 0))
@example(swap=(np.array([[1.0], [2.0]]), 1, 0))
@example(swap=(np.array([[1.0, 2.0], [3.0, 4.0]]), 1, 1))
def test_swap_corners(swap):
    """It holds for one row, one column, and i equal to j."""
    agrees(*swap)
