import numpy as np

from grader.authoring import alternative, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "Write entry (j, i) of the result as a sum. It is entry (i, j) of AB.",
    "Rewrite each factor in that sum as an entry of A_t or B_t. Which index do the two share?",
    "In a product, the shared index is the left factor's column and the right factor's row. Only one order "
    "of (k, n) and (m, k) fits.",
)


@alternative
def by_undoing_the_transposes(A_t: Array, B_t: Array) -> Array:
    return (A_t.T @ B_t.T).T


@alternative
def by_indices(A_t: Array, B_t: Array) -> Array:
    return np.einsum("ki,jk->ji", A_t, B_t)


@mistake
def order_kept(A_t: Array, B_t: Array) -> Array:
    """You keep the factors in their order, which gives the transpose of BA. Transposing reverses it."""
    return A_t @ B_t


@mistake
@earns(0)
def not_transposed(A_t: Array, B_t: Array) -> Array:
    """This is AB itself. The task asks for its transpose."""
    return A_t.T @ B_t.T


@mistake
def transposed_twice(A_t: Array, B_t: Array) -> Array:
    """This is BA. The arguments are transposed already, and transposing them again undoes that."""
    return B_t.T @ A_t.T


@mistake
def entrywise(A_t: Array, B_t: Array) -> Array:
    """You multiply matching entries, as `*` does. The matrix product is `@`."""
    return B_t * A_t


@corner_mistake
def squeezed(A_t: Array, B_t: Array) -> Array:
    """With one row or one column, your result loses an axis. It keeps both, even at length 1."""
    return reference.transposed_product(A_t, B_t).squeeze()
