import numpy as np

from grader.authoring import alternative, corner_mistake, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "`B = A` makes no new array, and nor does a slice. Changing either changes A.",
    "A row such as `B[i]` is a view: once you overwrite that row, the view shows the new values too.",
    "Start from `A.copy()`. Write into the copy, and read both rows from A, which has not changed.",
)


@alternative
def by_reordering(A: Array, i: int, j: int) -> Array:
    order = list(range(len(A)))
    order[i], order[j] = j, i
    return A[order]


@alternative
def by_lists_of_indices(A: Array, i: int, j: int) -> Array:
    swapped = np.array(A)
    swapped[[i, j]] = swapped[[j, i]]
    return swapped


@mistake
def row_i_lost(A: Array, i: int, j: int) -> Array:
    """Both rows end up as row j. Row i was overwritten before it was read: `B[i]` is a view, so keeping it
    in a variable or a tuple saves nothing.
    """
    swapped = A.copy()
    swapped[i], swapped[j] = swapped[j], swapped[i]
    return swapped


@mistake
def row_j_lost(A: Array, i: int, j: int) -> Array:
    """Both rows end up as row i. Row j was overwritten before it was read: `B[j]` is a view, so keeping it
    in a variable or a tuple saves nothing.
    """
    swapped = A.copy()
    swapped[j], swapped[i] = swapped[i], swapped[j]
    return swapped


@mistake
def nothing_swapped(A: Array, i: int, j: int) -> Array:
    """Your result is A with no row moved. Assign into the new matrix's rows, and return that matrix."""
    return A.copy()


@mistake
def columns_swapped(A: Array, i: int, j: int) -> Array:
    """You exchange two columns. The first index of a matrix picks its row."""
    return reference.swap_rows(A.T, i, j).T


@mistake
def counted_from_one(A: Array, i: int, j: int) -> Array:
    """You exchange the rows before the ones asked for. NumPy counts from 0, and so do i and j."""
    return reference.swap_rows(A, i - 1, j - 1)


@mistake
def two_rows_only(A: Array, i: int, j: int) -> Array:
    """You return only the two rows. The other rows stay in the matrix, where they were."""
    return A[[j, i]]


@corner_mistake
def swaps_in_place(A: Array, i: int, j: int) -> Array:
    """You exchange the rows in the caller's A. `B = A` and `A[:]` share its numbers; `A.copy()` does not."""
    A[[i, j]] = A[[j, i]]
    return A
