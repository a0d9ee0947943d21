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
    "Form the n residuals with one matrix product. Each term is then a sum of squares.",
    "Only the data term is averaged over the samples. Nothing is halved, and no square root is taken.",
)


def _sse(w: Array, X: Array, y: Array) -> float:
    return np.sum((y - X @ w) ** 2)


@alternative
def with_loops(w: Array, X: Array, y: Array, lam: float) -> float:
    total = 0.0
    for row, target in zip(X, y, strict=True):
        total += (target - sum(x * weight for x, weight in zip(row, w, strict=True))) ** 2
    return total / len(y) + lam * sum(weight**2 for weight in w)


@alternative
def expanded_quadratic(w: Array, X: Array, y: Array, lam: float) -> float:
    return (y @ y - 2 * y @ X @ w + w @ (X.T @ X) @ w) / len(y) + lam * np.linalg.norm(w) ** 2


@convention
@earns(0.25)
def sum_of_errors(w: Array, X: Array, y: Array, lam: float) -> float:
    """You summed the squared errors, which goes with alpha. In the task, lam weighs the penalty against their
    mean.
    """
    return _sse(w, X, y) + lam * (w @ w)


@convention
@earns(0.5)
def half_mean(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided the squared errors by 2n, as the lasso's objective does. The task takes their mean, with no
    half.
    """
    return _sse(w, X, y) / (2 * len(y)) + lam * (w @ w)


@convention
@earns(0.5)
def half_penalty(w: Array, X: Array, y: Array, lam: float) -> float:
    """You halved the penalty, as some books do to tidy the gradient. The task's objective does not."""
    return _sse(w, X, y) / len(y) + lam * (w @ w) / 2


@convention
@earns(0.5)
def both_halved(w: Array, X: Array, y: Array, lam: float) -> float:
    """You halved both terms, as some books do to tidy the gradient. The task halves neither."""
    return reference.ridge_objective(w, X, y, lam) / 2


@convention
@earns(0.25)
def half_sum(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your data term is half the sum of the squared errors. In the task it is their mean, with no half."""
    return _sse(w, X, y) / 2 + lam * (w @ w)


@convention
@earns(0.25)
def half_sum_and_half_penalty(w: Array, X: Array, y: Array, lam: float) -> float:
    """You summed the squared errors and halved both terms. The task averages the errors, and halves
    nothing.
    """
    return (_sse(w, X, y) + lam * (w @ w)) / 2


@convention
@earns(0.25)
def penalty_averaged_over_samples(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided the penalty by n too, which treats lam as alpha. The task averages only the errors."""
    return (_sse(w, X, y) + lam * (w @ w)) / len(y)


@convention
@earns(0.25)
def everything_over_twice_n(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided both terms by 2n. The task averages only the errors, and halves nothing."""
    return (_sse(w, X, y) + lam * (w @ w)) / (2 * len(y))


@convention
@earns(0.25)
def penalty_times_n(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your penalty is n times the task's. There, lam already goes with the mean error and needs no
    converting.
    """
    return reference.ridge_objective(w, X, y, len(y) * lam)


@mistake
def penalty_averaged_over_weights(w: Array, X: Array, y: Array, lam: float) -> float:
    """You averaged the squared weights. A squared length adds them up."""
    return _sse(w, X, y) / len(y) + lam * np.mean(w**2)


@mistake
def penalty_not_squared(w: Array, X: Array, y: Array, lam: float) -> float:
    """You penalised the length of w. Ridge penalises its square, and np.linalg.norm has already taken a
    root.
    """
    return _sse(w, X, y) / len(y) + lam * np.sqrt(w @ w)


@mistake
def residual_norm_not_squared(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your data term uses the length of the residual vector, not its square."""
    return np.sqrt(_sse(w, X, y)) / len(y) + lam * (w @ w)


@mistake
def neither_norm_squared(w: Array, X: Array, y: Array, lam: float) -> float:
    """Both of your norms are plain lengths. The objective squares them."""
    return np.sqrt(_sse(w, X, y)) / len(y) + lam * np.sqrt(w @ w)


@mistake
def root_mean_square(w: Array, X: Array, y: Array, lam: float) -> float:
    """You took the root of the mean squared error. The objective leaves it squared."""
    return np.sqrt(_sse(w, X, y) / len(y)) + lam * (w @ w)


@mistake
def absolute_penalty(w: Array, X: Array, y: Array, lam: float) -> float:
    """You penalised the absolute values of the weights. That is the lasso's penalty; ridge squares them."""
    return _sse(w, X, y) / len(y) + lam * np.abs(w).sum()


@mistake
def square_of_summed_weights(w: Array, X: Array, y: Array, lam: float) -> float:
    """You added the weights and then squared, so opposite signs cancel. Square each weight first."""
    return _sse(w, X, y) / len(y) + lam * w.sum() ** 2


@convention
@earns(0.5)
def first_weight_free(w: Array, X: Array, y: Array, lam: float) -> float:
    """You left the first weight out of the penalty, as if it were an intercept. The task has none, so every
    weight pays.
    """
    return _sse(w, X, y) / len(y) + lam * (w[1:] @ w[1:])


@mistake
def no_penalty(w: Array, X: Array, y: Array, lam: float) -> float:
    """This is the mean squared error alone. The penalty is missing."""
    return _sse(w, X, y) / len(y)


@mistake
def penalty_subtracted(w: Array, X: Array, y: Array, lam: float) -> float:
    """You subtracted the penalty, which rewards large weights. This objective is minimised."""
    return _sse(w, X, y) / len(y) - lam * (w @ w)


@mistake
def lam_ignored(w: Array, X: Array, y: Array, lam: float) -> float:
    """Your penalty is not weighted by lam."""
    return reference.ridge_objective(w, X, y, 1.0)


@mistake
def lam_squared(w: Array, X: Array, y: Array, lam: float) -> float:
    """You squared lam along with the weights. It multiplies the penalty once."""
    return reference.ridge_objective(w, X, y, lam**2)


@mistake
def averaged_over_columns(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided the squared errors by the number of weights. Their mean is over the samples, the rows
    of X.
    """
    return _sse(w, X, y) / len(w) + lam * (w @ w)


@mistake
def n_minus_one(w: Array, X: Array, y: Array, lam: float) -> float:
    """You divided by n - 1. This is a plain mean, not an unbiased estimate of a variance."""
    return _sse(w, X, y) / (len(y) - 1) + lam * (w @ w)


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
    task's factors are 1/n and 1, and it penalises every weight.
    """
    return errors(len(y)) * np.sum((y - X @ w) ** 2) + penalty(len(y)) * lam * np.sum(w[free:] ** 2)


@corner_mistake
def zero_lam_replaced(w: Array, X: Array, y: Array, lam: float) -> float:
    """With lam = 0 you still charge a penalty. Zero is a valid value, not a missing one."""
    return reference.ridge_objective(w, X, y, lam or 1.0)


@corner_mistake
def overwrites_y(w: Array, X: Array, y: Array, lam: float) -> float:
    """You computed the residuals inside y, which changes the caller's array."""
    y -= X @ w
    return np.mean(y**2) + lam * (w @ w)
