import statistics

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

POINTS = 1
HINTS = (
    "There are two terms: one for how badly w fits the data, one for how large w is.",
    "Form the n residuals with one matrix product. The L1 norm adds up the sizes of the weights, whatever"
    " their signs.",
    "The half and the average belong to the data term alone.",
)


def _sse(w: Array, X: Array, y: Array) -> float:
    return np.sum((y - X @ w) ** 2)


def _fit(w: Array, X: Array, y: Array) -> float:
    return _sse(w, X, y) / (2 * len(y))


@alternative
def with_loops(w: Array, X: Array, y: Array, lam: float) -> float:
    errors = [(y[i] - sum(X[i] * w)) ** 2 for i in range(len(y))]
    return 0.5 * statistics.fmean(errors) + sum(lam * abs(weight) for weight in w)


@alternative
def expanded_quadratic(w: Array, X: Array, y: Array, lam: float) -> float:
    return (y @ y / 2 - w @ X.T @ y + np.linalg.norm(X @ w) ** 2 / 2) / len(y) + lam * np.linalg.norm(w, 1)


@convention
@earns(0.5)
def no_half(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your data term is the whole mean squared error, as in ridge. The task's objective halves it."""
    return 2 * _fit(w, X, y) + lam * np.abs(w).sum()


@convention
@earns(0.25)
def half_sum(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your data term is half the sum of squared errors. In the task it is half their mean."""
    return _sse(w, X, y) / 2 + lam * np.abs(w).sum()


@convention
@earns(0.25)
def sum_of_errors(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your data term is the plain sum of squared errors. In the task it is half their mean."""
    return _sse(w, X, y) + lam * np.abs(w).sum()


@mistake
@earns(0.5)
def times_n(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your data term is multiplied by n instead of divided. Check your brackets: 1 / 2 * n is n / 2."""
    return _sse(w, X, y) / 2 * len(y) + lam * np.abs(w).sum()


@convention
@earns(0.5)
def penalty_halved(w: Array, X: Array, y: Array, lam: float) -> float:
    """You halved the penalty too. In the task the half belongs to the data term alone."""
    return _fit(w, X, y) + lam * np.abs(w).sum() / 2


@convention
@earns(0.25)
def penalty_averaged_over_samples(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided the penalty by n too. The task averages only the errors."""
    return _fit(w, X, y) + lam * np.abs(w).sum() / len(y)


@convention
@earns(0.25)
def everything_over_twice_n(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided both terms by 2n. In the task the half and the average belong to the data term alone."""
    return _fit(w, X, y) + lam * np.abs(w).sum() / (2 * len(y))


@convention
@earns(0.25)
def penalty_times_n(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your penalty is n times the task's. There, lam already goes with the mean error and needs no
    converting.
    """
    return _fit(w, X, y) + len(y) * lam * np.abs(w).sum()


@mistake
def penalty_averaged_over_weights(w: Array, X: Array, y: Array, lam: float) -> float:
    """You averaged the sizes of the weights. The L1 norm adds them up."""
    return _fit(w, X, y) + lam * np.abs(w).mean()


@mistake
def squared_penalty(w: Array, X: Array, y: Array, lam: float) -> float:
    """You squared the weights. That is ridge's penalty; the lasso uses their absolute values."""
    return _fit(w, X, y) + lam * (w @ w)


@mistake
def ridge_objective(w: Array, X: Array, y: Array, lam: float) -> float:
    """This is ridge's objective. The lasso halves the data term and penalises absolute values."""
    return 2 * _fit(w, X, y) + lam * (w @ w)


@mistake
def euclidean_length(w: Array, X: Array, y: Array, lam: float) -> float:
    """You penalised the Euclidean length of w, np.linalg.norm's default. The lasso uses the L1 norm."""
    return _fit(w, X, y) + lam * np.sqrt(w @ w)


@mistake
def l1_norm_squared(w: Array, X: Array, y: Array, lam: float) -> float:
    """You squared the L1 norm. The lasso's penalty is the norm itself."""
    return _fit(w, X, y) + lam * np.abs(w).sum() ** 2


@mistake
def no_absolute_value(w: Array, X: Array, y: Array, lam: float) -> float:
    """You summed the weights with their signs, so a negative weight earns a reward."""
    return _fit(w, X, y) + lam * w.sum()


@mistake
def absolute_value_of_sum(w: Array, X: Array, y: Array, lam: float) -> float:
    """You added the weights before taking the absolute value, so opposite signs cancel."""
    return _fit(w, X, y) + lam * abs(w.sum())


@mistake
def counts_weights(w: Array, X: Array, y: Array, lam: float) -> float:
    """You counted the weights that are not zero. The L1 norm adds up their sizes."""
    return _fit(w, X, y) + lam * float(np.count_nonzero(w))


@mistake
def absolute_errors(w: Array, X: Array, y: Array, lam: float) -> float:
    """You took absolute values of the errors too. Only the penalty uses them; the errors are squared."""
    return np.abs(y - X @ w).mean() / 2 + lam * np.abs(w).sum()


@mistake
def residual_norm_not_squared(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your data term uses the length of the residual vector, not its square."""
    return np.sqrt(_sse(w, X, y)) / (2 * len(y)) + lam * np.abs(w).sum()


@convention
@earns(0.5)
def first_weight_free(w: Array, X: Array, y: Array, lam: float) -> float:
    """You left the first weight out of the penalty, as if it were an intercept. The task has none, so every
    weight pays.
    """
    return _fit(w, X, y) + lam * np.abs(w[1:]).sum()


@mistake
def averaged_over_columns(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided the squared errors by the number of weights. Their mean is over the samples, the rows
    of X.
    """
    return _sse(w, X, y) / (2 * len(w)) + lam * np.abs(w).sum()


@mistake
def no_penalty(w: Array, X: Array, y: Array, lam: float) -> float:
    """This is the data term alone. The penalty is missing."""
    return _fit(w, X, y)


@mistake
def lam_ignored(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your penalty is not weighted by lam."""
    return _fit(w, X, y) + np.abs(w).sum()


@mistake
def penalty_subtracted(w: Array, X: Array, y: Array, lam: float) -> float:
    """You subtracted the penalty, which rewards large weights. This objective is minimised."""
    return _fit(w, X, y) - lam * np.abs(w).sum()


@convention
@earns(0.25)
@variants(
    errors=factors("1", "1/2", "1/n", "1/(2n)"),
    penalty=factors("1", "1/2", "n", "2n", "1/n", "1/(2n)"),
    free={"every weight": 0, "all weights but the first": 1},
)
def other_scaling(
    w: Array, X: Array, y: Array, lam: float, errors: Factor, penalty: Factor, free: int
) -> float:
    """You multiply the sum of squared errors by {errors} and lam by {penalty}, and you penalise {free}. The
    task's factors are 1/(2n) and 1, and it penalises every weight.
    """
    return errors(len(y)) * np.sum((y - X @ w) ** 2) + penalty(len(y)) * lam * np.sum(np.abs(w[free:]))


@corner_mistake
def zero_lam_replaced(w: Array, X: Array, y: Array, lam: float) -> float:
    """With lam = 0 you still charge a penalty. Zero is a valid value, not a missing one."""
    return reference.lasso_objective(w, X, y, lam or 1.0)


@corner_mistake
def overwrites_y(w: Array, X: Array, y: Array, lam: float) -> float:
    """You computed the residuals inside y, which changes the caller's array."""
    y -= X @ w
    return np.mean(y**2) / 2 + lam * np.abs(w).sum()
