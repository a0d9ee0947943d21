import numpy as np

from grader.authoring import alternative, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "The SVD writes X as a sum of matrices of rank 1. Which k of them would you keep?",
    "`np.linalg.svd` returns U, the singular values from the largest down, and V already transposed.",
    "Term j takes column j of U and row j of the third result. Cut all three to k, and multiply them back.",
)


@alternative
def term_by_term(X: Array, k: int) -> Array:
    U, s, V_t = np.linalg.svd(X, full_matrices=False)
    total = np.zeros(X.shape)
    for j in range(k):
        total += s[j] * np.outer(U[:, j], V_t[j])
    return total


@alternative
def by_projecting(X: Array, k: int) -> Array:
    directions = np.linalg.eigh(X.T @ X)[1][:, ::-1][:, :k]
    return X @ directions @ directions.T


def _with_values(X: Array, kept: slice, power: int = 1) -> Array:
    U, s, V_t = np.linalg.svd(X, full_matrices=False)
    return U[:, kept] * s[kept] ** power @ V_t[kept]


@mistake
def transposed_again(X: Array, k: int) -> Array:
    """You take the right singular vectors from the columns of `svd`'s third result. It is V transposed, so
    they are its rows.
    """
    U, s, V = np.linalg.svd(X)
    return U[:, :k] * s[:k] @ V[:, :k].T


@mistake
def smallest_kept(X: Array, k: int) -> Array:
    """You keep the k smallest singular values. `svd` lists the largest first, and those carry most of X."""
    return _with_values(X, slice(min(X.shape) - k, None))


@mistake
def remainder(X: Array, k: int) -> Array:
    """This is what the approximation leaves out: X less its first k terms."""
    return X - reference.best_low_rank(X, k)


@mistake
def one_term_too_many(X: Array, k: int) -> Array:
    """You keep k + 1 terms. Counting starts at 0, so the first k have the indices below k."""
    return _with_values(X, slice(k + 1))


@mistake
def singular_values_missing(X: Array, k: int) -> Array:
    """Your terms all have size 1. Each must be weighted by its singular value."""
    return _with_values(X, slice(k), power=0)


@mistake
def singular_values_squared(X: Array, k: int) -> Array:
    """You weight each term by the square of its singular value. The squares belong to the Gram matrix."""
    return _with_values(X, slice(k), power=2)


@mistake
def nothing_dropped(X: Array, k: int) -> Array:
    """This is X itself, which all the terms add up to. Only k of them may stay."""
    return _with_values(X, slice(None))
