from collections.abc import Callable

import numpy as np

from grader.authoring import (
    Factor,
    alternative,
    convention,
    corner_mistake,
    earns,
    factors,
    mistake,
    reference,
    variants,
)

Array = np.ndarray

POINTS = 3
HINTS = (
    "The objective is a bowl, so its lowest point is where its gradient is zero.",
    "Write the gradient of the summed form, and move every term that holds w to one side.",
    "Write alpha times w as alpha times the identity matrix times w. Then w factors out, and "
    "np.linalg.solve does the rest.",
)


def _solve(X: Array, y: Array, penalty: Array | float) -> Array:
    return np.linalg.solve(X.T @ X + penalty, X.T @ y)


@alternative
def with_inverse(X: Array, y: Array, alpha: float) -> Array:
    return np.linalg.inv(X.T @ X + alpha * np.identity(X.shape[1])) @ X.T @ y


@alternative
def with_pseudoinverse(X: Array, y: Array, alpha: float) -> Array:
    return np.linalg.pinv(X.T @ X + alpha * np.identity(X.shape[1])) @ (X.T @ y)


@alternative
def by_svd(X: Array, y: Array, alpha: float) -> Array:
    left, singular, right = np.linalg.svd(X, full_matrices=False)
    return right.T @ (singular / (singular**2 + alpha) * (left.T @ y))


@alternative
def as_extra_samples(X: Array, y: Array, alpha: float) -> Array:
    d = X.shape[1]
    return np.linalg.lstsq(np.vstack([X, alpha**0.5 * np.eye(d)]), np.append(y, np.zeros(d)))[0]


@alternative
def dual_form(X: Array, y: Array, alpha: float) -> Array:
    if alpha == 0:
        return np.linalg.pinv(X) @ y
    return X.T @ np.linalg.inv(X @ X.T + alpha * np.eye(len(y))) @ y


@convention
def alpha_as_lam(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty is n times too strong: you treated alpha as lam, which goes with the mean. In the task,
    alpha goes with the sum of squared errors.
    """
    return reference.ridge_closed_form(X, y, len(y) * alpha)


@convention
def alpha_over_n(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty is n times too weak. In the task, alpha goes with the sum of squared errors and needs no
    converting.
    """
    return reference.ridge_closed_form(X, y, alpha / len(y))


@convention
@earns(0.5)
def alpha_doubled(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty is twice too strong, as if alpha went with half the sum of squared errors. In the task
    neither term has a half, so the 2s of the gradient cancel.
    """
    return reference.ridge_closed_form(X, y, 2 * alpha)


@convention
@earns(0.5)
def alpha_halved(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty is half as strong as it should be, as if it carried a half. In the task neither term does,
    so the 2s of the gradient cancel.
    """
    return reference.ridge_closed_form(X, y, alpha / 2)


@convention
@earns(0.25)
def alpha_squared(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty's weight is the square of alpha, as in Tikhonov's form. In the task it is alpha itself.
    If you stack extra rows under X, remember that least squares squares them.
    """
    return reference.ridge_closed_form(X, y, alpha**2)


@mistake
def root_of_alpha(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty's weight is the square root of alpha. That root belongs only in rows stacked under X."""
    return reference.ridge_closed_form(X, y, alpha**0.5)


@mistake
def alpha_ignored(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty always has weight 1, whatever alpha is."""
    return reference.ridge_closed_form(X, y, 1.0)


@mistake
def no_penalty(X: Array, y: Array, alpha: float) -> Array:
    """These are the least-squares weights. alpha has no effect on them."""
    return np.linalg.lstsq(X, y)[0]


@mistake
def penalty_subtracted(X: Array, y: Array, alpha: float) -> Array:
    """Your penalty has the wrong sign, so it rewards large weights."""
    return reference.ridge_closed_form(X, y, -alpha)


@mistake
def alpha_added_everywhere(X: Array, y: Array, alpha: float) -> Array:
    """You added alpha to every entry of the matrix. Each weight is penalised alone, so it touches only
    the diagonal.
    """
    return _solve(X, y, alpha)


@convention
@earns(0.5)
def first_weight_free(X: Array, y: Array, alpha: float) -> Array:
    """You left the first weight unpenalised, as if it were an intercept. The task has none, so every weight
    pays.
    """
    return _solve(X, y, np.diag(np.append(0.0, np.full(X.shape[1] - 1, alpha))))


@convention
@earns(0.5)
def data_centred(X: Array, y: Array, alpha: float) -> Array:
    """You fitted an intercept, or centred the data, which is the same. The task's model goes through the
    origin.
    """
    return reference.ridge_with_intercept(X, y, alpha)[1]


@convention
@earns(0.5)
def column_of_ones(X: Array, y: Array, alpha: float) -> Array:
    """You added a column of ones and got d + 1 weights. The task's model has no intercept."""
    return reference.ridge_closed_form(np.column_stack([np.ones(len(y)), X]), y, alpha)


@mistake
def not_inverted(X: Array, y: Array, alpha: float) -> Array:
    """You multiplied by the matrix of the linear system instead of solving with it."""
    return (X.T @ X + alpha * np.eye(X.shape[1])) @ X.T @ y


@mistake
@earns(0.5)
def inverted_entry_by_entry(X: Array, y: Array, alpha: float) -> Array:
    """You took the reciprocal of each entry. On an array, ** -1 and 1 / A are not the matrix inverse."""
    return (1 / (X.T @ X + alpha * np.eye(X.shape[1]))) @ X.T @ y


@mistake
def penalty_outside_inverse(X: Array, y: Array, alpha: float) -> Array:
    """You added the penalty after inverting. It is part of the linear system."""
    return (np.linalg.pinv(X.T @ X) + alpha * np.eye(X.shape[1])) @ X.T @ y


@mistake
def uniform_shrinkage(X: Array, y: Array, alpha: float) -> Array:
    """You shrank every least-squares weight by one factor. That is ridge only when the columns are
    orthonormal.
    """
    return np.linalg.lstsq(X, y)[0] / (1 + alpha)


@mistake
def only_matrix_averaged(X: Array, y: Array, alpha: float) -> Array:
    """You averaged over the samples on one side of the equations only. With alpha, neither side is
    averaged.
    """
    return len(y) * reference.ridge_closed_form(X, y, len(y) * alpha)


@mistake
def singular_values_not_squared(X: Array, y: Array, alpha: float) -> Array:
    """You added alpha to the singular values of X. It joins the eigenvalues of X.T @ X, which are not the
    same numbers.
    """
    left, singular, right = np.linalg.svd(X, full_matrices=False)
    return right.T @ (left.T @ y / (singular + alpha))


@convention
@earns(0.5)
def free_column_of_ones(X: Array, y: Array, alpha: float) -> Array:
    """You fitted an unpenalised intercept and put it first, which makes d + 1 weights. The task's model has
    no intercept.
    """
    return np.append(*reference.ridge_with_intercept(X, y, alpha))


@convention
@earns(0.25)
def dual_coefficients(X: Array, y: Array, alpha: float) -> Array:
    """You solved with X @ X.T and return a coefficient for each sample, as kernel ridge does. The task asks
    for the d weights, which are that combination of the rows of X.
    """
    return np.linalg.solve(X @ X.T + alpha * np.eye(len(y)), y)


@convention
@earns(0.5)
@variants(
    scale={"a standard deviation of 1": np.std, "unit length": np.linalg.norm},
    restored={"the weights of those columns": False, "weights that are converted back": True},
)
def rescaled_columns(X: Array, y: Array, alpha: float, scale: Callable, restored: bool) -> Array:
    """You rescale the columns to {scale}, and return {restored}. That changes how much each weight is
    penalised. The task uses X as it is given.
    """
    sizes = scale(X, axis=0)
    return reference.ridge_closed_form(X / sizes, y, alpha) / (sizes if restored else 1)


@convention
@variants(
    penalty=factors("2", "1/2", "n", "2n", "n/2", "1/n", "1/(2n)"),
    free={"every weight": 0, "all weights but the first": 1},
)
def other_scaling(X: Array, y: Array, alpha: float, penalty: Factor, free: int) -> Array:
    """You multiply alpha by {penalty}, and you penalise {free}. In the task, alpha as it stands goes with the
    sum of squared errors, and every weight pays.
    """
    return _solve(X, y, np.diag(penalty(len(y)) * alpha * (np.arange(X.shape[1]) >= free)))


@convention
@earns(0.5)
def n_by_n_matrix(X: Array, y: Array, alpha: float) -> Array:
    """You form X @ X.T, as books do that keep a sample in each column. The task's X has a sample in each row,
    so that product is n by n, where the weights need a d by d matrix.
    """
    return np.linalg.solve(X @ X.T + alpha * np.eye(len(X)), X.T @ y)


@corner_mistake
def dual_form_only(X: Array, y: Array, alpha: float) -> Array:
    """With alpha = 0 and more samples than weights, the n by n matrix of the dual form is singular. That
    case needs the d by d system.
    """
    return X.T @ np.linalg.solve(X @ X.T + alpha * np.eye(len(y)), y)


@corner_mistake
def alpha_floor(X: Array, y: Array, alpha: float) -> Array:
    """You add a small constant to alpha. It matters when X is tiny, and the system is solvable without
    it.
    """
    return reference.ridge_closed_form(X, y, alpha + 1e-10)


@corner_mistake
def zero_alpha_replaced(X: Array, y: Array, alpha: float) -> Array:
    """With alpha = 0 you still penalise. Zero is a valid value, and means least squares."""
    return reference.ridge_closed_form(X, y, alpha or 1.0)


@corner_mistake
def penalty_lost_when_wide(X: Array, y: Array, alpha: float) -> Array:
    """When d > n you ignore alpha. Wide X is where the penalty is needed most."""
    if X.shape[1] > len(y):
        return np.linalg.pinv(X) @ y
    return reference.ridge_closed_form(X, y, alpha)


@corner_mistake
def overwrites_y(X: Array, y: Array, alpha: float) -> Array:
    """You rescaled y in place, which changes the caller's array."""
    y *= 2
    return reference.ridge_closed_form(X, y, alpha) / 2
