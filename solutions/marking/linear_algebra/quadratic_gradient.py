import numpy as np

from grader.authoring import alternative, convention, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Write q with sums over the entries, and differentiate in one weight w_k.",
    "In the double sum, w_k appears once as the left factor and once as the right factor.",
    "One appearance leaves row k of A, and the other column k. Write each as a product with w, and then "
    "remember the linear term.",
)


@alternative
def term_by_term(w: Array, A: Array, c: Array) -> Array:
    gradient = c.copy()
    for j, k in np.ndindex(A.shape):
        gradient[j] += A[j, k] * w[k]
        gradient[k] += A[j, k] * w[j]
    return gradient


@alternative
def from_both_sides(w: Array, A: Array, c: Array) -> Array:
    return A @ w + w @ A + c


@mistake
def symmetry_assumed(w: Array, A: Array, c: Array) -> Array:
    """You count the rows of A twice and its columns never. That is right only for a symmetric A."""
    return 2 * A @ w + c


@mistake
def columns_twice(w: Array, A: Array, c: Array) -> Array:
    """You count the columns of A twice and its rows never. That is right only for a symmetric A."""
    return 2 * w @ A + c


@mistake
def one_factor_differentiated(w: Array, A: Array, c: Array) -> Array:
    """Your result is what comes of differentiating only the left w of the quadratic term, or of a q with a
    half in front and a symmetric A. The task's q has neither, and the product rule gives a term for each w.
    """
    return A @ w + c


@convention
@earns(0.5)
def halved(w: Array, A: Array, c: Array) -> Array:
    """This is the gradient when the quadratic term has a factor 1/2. Here it has none."""
    return reference.quadratic_gradient(w, A / 2, c)


@mistake
def linear_term_missing(w: Array, A: Array, c: Array) -> Array:
    """Your gradient does not depend on c. The linear term has a slope too."""
    return reference.quadratic_gradient(w, A, 0 * c)


@mistake
def linear_term_not_differentiated(w: Array, A: Array, c: Array) -> Array:
    """You add the value of the linear term to each entry. Add its derivative in that weight."""
    return reference.quadratic_gradient(w, A, 0 * c) + c @ w


@mistake
def value_for_gradient(w: Array, A: Array, c: Array) -> Array:
    """This is q(w) itself. The gradient has a partial derivative for each weight."""
    return w @ A @ w + c @ w


@mistake
def entrywise(w: Array, A: Array, c: Array) -> Array:
    """You multiply a matrix by w entry by entry, as `*` does, and get a matrix. Its product is `@`."""
    return (A + A.T) * w + c
