import numpy as np

from grader.authoring import alternative, convention, earns, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "Write the dot product of columns j and k as a sum. Which index of X does it run over?",
    "A matrix product pairs the rows of its left factor with the columns of its right factor.",
    "You need a left factor whose rows are the columns of X.",
)


@alternative
def pair_by_pair(X: Array) -> Array:
    return np.array([[np.sum(first * second) for second in X.T] for first in X.T])


@alternative
def sample_by_sample(X: Array) -> Array:
    return np.sum([np.outer(row, row) for row in X], axis=0)


@convention
@earns(0.25)
def of_the_rows(X: Array) -> Array:
    """These are the dot products of the rows, as kernel methods use. This task pairs the columns."""
    return X @ X.T


@mistake
def entries_squared(X: Array) -> Array:
    """You square each entry of X. A dot product pairs two columns, and adds over the rows."""
    return X * X


@mistake
def entrywise_with_transpose(X: Array) -> Array:
    """You multiply X and its transpose entry by entry, as `*` does. The matrix product is `@`."""
    return X.T * X


@mistake
def not_transposed(X: Array) -> Array:
    """You pair the rows of X with its columns. Each entry should pair two columns."""
    return X @ X


@mistake
def diagonal_only(X: Array) -> Array:
    """These are each column's dot product with itself, which is only the diagonal. Every pair is needed."""
    return np.sum(X * X, axis=0)


@convention
@earns(0.5)
def averaged(X: Array) -> Array:
    """You divide by the number of rows, as some books do. The task's dot products are plain sums."""
    return reference.gram_matrix(X) / len(X)


@mistake
def covariances(X: Array) -> Array:
    """This is the columns' covariance matrix, which centres and averages. A Gram matrix does neither."""
    return np.cov(X, rowvar=False)
