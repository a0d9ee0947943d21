import numpy as np

from grader.authoring import alternative, corner_mistake, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "NumPy has two products. Which of them does a mathematician mean by AB?",
    "`*` multiplies matching entries, so its order never matters. You need rows times columns.",
    "The matrix product is the operator `@`. Use it once in each order.",
)


@alternative
def by_dot(A: Array, B: Array) -> Array:
    return np.dot(A, B) - np.dot(B, A)


@alternative
def entry_by_entry(A: Array, B: Array) -> Array:
    n = len(A)
    result = np.zeros((n, n))
    for i, j, k in np.ndindex(n, n, n):
        result[i, j] += A[i, k] * B[k, j] - B[i, k] * A[k, j]
    return result


@mistake
def entrywise_products(A: Array, B: Array) -> Array:
    """Your result is all zeros, as if the order of a product made no difference. It makes none to `*`, which
    multiplies matching entries. The matrix product is `@`.
    """
    return A * B - B * A


@mistake
def first_product_entrywise(A: Array, B: Array) -> Array:
    """Your first product multiplies matching entries, as `*` does. Both must be matrix products."""
    return A * B - B @ A


@mistake
def second_product_entrywise(A: Array, B: Array) -> Array:
    """Your second product multiplies matching entries, as `*` does. Both must be matrix products."""
    return A @ B - B * A


@mistake
def order_reversed(A: Array, B: Array) -> Array:
    """This is BA - AB, the negative of what is asked. The order of a matrix product matters."""
    return B @ A - A @ B


@mistake
def products_added(A: Array, B: Array) -> Array:
    """You add the two products. The commutator is their difference."""
    return A @ B + B @ A


@mistake
def transpose_for_other_order(A: Array, B: Array) -> Array:
    """You take the transpose of AB for BA. Transposing a product also transposes each factor."""
    return A @ B - (A @ B).T


@mistake
def one_product_only(A: Array, B: Array) -> Array:
    """This is AB alone. The product in the other order is still to be subtracted."""
    return A @ B


@corner_mistake
def squeezed(A: Array, B: Array) -> Array:
    """For 1 by 1 matrices you return a bare number. The result keeps both of its axes."""
    return reference.commutator(A, B).squeeze()
