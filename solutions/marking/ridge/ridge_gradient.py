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

POINTS = 2
HINTS = (
    "Differentiate the data term and the penalty separately, and add the results.",
    "Take the partial derivative in one weight. By the chain rule, each residual is multiplied by that "
    "weight's feature.",
    "Those d sums over the samples are one product with the transpose of X. Keep the factor that each "
    "square brings down, the average, and the residual's sign.",
)


def _pull(w: Array, X: Array, y: Array) -> Array:
    return X.T @ (X @ w - y)


@alternative
def sample_by_sample(w: Array, X: Array, y: Array, lam: float) -> Array:
    gradient = 2 * lam * w
    for row, target in zip(X, y, strict=True):
        gradient = gradient - 2 * (target - row @ w) * row / len(y)
    return gradient


@alternative
def from_normal_equations(w: Array, X: Array, y: Array, lam: float) -> Array:
    n, d = X.shape
    return 2 / n * ((X.T @ X + n * lam * np.eye(d)) @ w - X.T @ y)


@convention
@earns(0.5)
def both_twos_dropped(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your gradient is half the true one, as if both terms of the objective were halved. The task's has no
    half to cancel the 2 that each square brings down.
    """
    return _pull(w, X, y) / len(y) + lam * w


@convention
@earns(0.5)
def data_two_dropped(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your data term is half the true one, as if the squared errors were divided by 2n. The task takes their
    mean, so the 2 from the square stays.
    """
    return _pull(w, X, y) / len(y) + 2 * lam * w


@convention
@earns(0.5)
def penalty_two_dropped(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your penalty term is half the true one, as if the penalty were halved. The task's is not, so the 2 from
    the square stays.
    """
    return 2 * _pull(w, X, y) / len(y) + lam * w


@convention
@earns(0.25)
def sum_of_errors(w: Array, X: Array, y: Array, lam: float) -> Array:
    """This is the gradient for the sum of squared errors. The task's objective takes their mean."""
    return 2 * _pull(w, X, y) + 2 * lam * w


@convention
@earns(0.25)
def half_sum_convention(w: Array, X: Array, y: Array, lam: float) -> Array:
    """This is the gradient for half the summed errors and half the penalty. The task averages the errors, and
    halves nothing.
    """
    return _pull(w, X, y) + lam * w


@convention
@earns(0.25)
def half_sum_data_term(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your data term is the gradient of half the summed squared errors. The task takes their mean, with no
    half.
    """
    return _pull(w, X, y) + 2 * lam * w


@convention
@earns(0.25)
def sum_and_half_penalty(w: Array, X: Array, y: Array, lam: float) -> Array:
    """This is the gradient for the summed squared errors and half the penalty. The task averages the errors,
    and halves nothing.
    """
    return 2 * _pull(w, X, y) + lam * w


@convention
@earns(0.25)
def penalty_averaged(w: Array, X: Array, y: Array, lam: float) -> Array:
    """You divided the penalty's gradient by n too, which treats lam as alpha. The task averages only the
    errors.
    """
    return 2 * (_pull(w, X, y) + lam * w) / len(y)


@convention
@earns(0.25)
def everything_over_twice_n(w: Array, X: Array, y: Array, lam: float) -> Array:
    """This is the gradient when both terms are divided by 2n. The task averages only the errors, and halves
    nothing.
    """
    return (_pull(w, X, y) + lam * w) / len(y)


@convention
@earns(0.25)
def penalty_times_n(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your penalty term is n times the task's. There, lam already goes with the mean error and needs no
    converting.
    """
    return reference.ridge_gradient(w, X, y, len(y) * lam)


@mistake
def residual_sign(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your data term points the wrong way. The prediction is subtracted inside the square, and the chain
    rule keeps that sign.
    """
    return -2 * _pull(w, X, y) / len(y) + 2 * lam * w


@mistake
def residual_sign_and_twos_dropped(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your data term points the wrong way, and both terms lost the 2 that a square brings down."""
    return -_pull(w, X, y) / len(y) + lam * w


@mistake
def penalty_sign(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your penalty term points the wrong way. The penalty rises as a weight moves away from zero."""
    return 2 * _pull(w, X, y) / len(y) - 2 * lam * w


@mistake
def downhill(w: Array, X: Array, y: Array, lam: float) -> Array:
    """This is the direction of descent. The gradient points uphill."""
    return -reference.ridge_gradient(w, X, y, lam)


@mistake
def no_penalty(w: Array, X: Array, y: Array, lam: float) -> Array:
    """This is the gradient of the mean squared error alone. The penalty has a slope too."""
    return 2 * _pull(w, X, y) / len(y)


@convention
@earns(0.5)
def first_weight_free(w: Array, X: Array, y: Array, lam: float) -> Array:
    """You left the first weight unpenalised, as if it were an intercept. The task has none, so every weight
    pays.
    """
    return 2 * _pull(w, X, y) / len(y) + 2 * lam * np.append(0.0, w[1:])


@mistake
def absolute_penalty(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your penalty term depends only on the signs of the weights, as the lasso's does. A square gets
    steeper as it grows.
    """
    return 2 * _pull(w, X, y) / len(y) + lam * np.sign(w)


@mistake
def penalty_slopes_summed(w: Array, X: Array, y: Array, lam: float) -> Array:
    """You added up the penalty's slopes and gave every weight the total. Each weight has a slope of its
    own.
    """
    return 2 * _pull(w, X, y) / len(y) + 2 * lam * w.sum()


@mistake
def penalty_slope_is_length(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your penalty term gives every weight the same slope, from the length of w. Differentiate one weight
    at a time.
    """
    return 2 * _pull(w, X, y) / len(y) + 2 * lam * np.linalg.norm(w)


@mistake
def penalty_slope_constant(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your penalty term does not depend on w. The slope of a square is not a constant."""
    return 2 * _pull(w, X, y) / len(y) + 2 * lam


@mistake
def penalty_not_differentiated(w: Array, X: Array, y: Array, lam: float) -> Array:
    """You added the penalty itself to the gradient, instead of its derivative."""
    return 2 * _pull(w, X, y) / len(y) + lam * (w @ w)


@mistake
def lam_ignored(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your penalty term is not weighted by lam."""
    return reference.ridge_gradient(w, X, y, 1.0)


@mistake
def averaged_over_columns(w: Array, X: Array, y: Array, lam: float) -> Array:
    """You divided the data term by the number of weights. The mean is over the samples, the rows of X."""
    return 2 * _pull(w, X, y) / len(w) + 2 * lam * w


@mistake
def features_dropped(w: Array, X: Array, y: Array, lam: float) -> Array:
    """Your data term is the same for every weight. The chain rule multiplies each residual by that
    weight's feature.
    """
    return 2 * np.mean(X @ w - y) + 2 * lam * w


@convention
@earns(0.25)
@variants(
    errors=factors("1", "1/2", "1/n", "1/(2n)"),
    penalty=factors("1", "1/2", "n", "2n", "1/n", "1/(2n)"),
    free={"every weight": 0, "all weights but the first": 1},
)
def other_scaling(
    w: Array, X: Array, y: Array, lam: float, errors: Factor, penalty: Factor, free: int
) -> Array:
    """This is the gradient of an objective that multiplies the sum of squared errors by {errors} and lam by
    {penalty}, and penalises {free}. The task's factors are 1/n and 1, and it penalises every weight.
    """
    penalised = w * (np.arange(len(w)) >= free)
    return 2 * errors(len(y)) * X.T @ (X @ w - y) + 2 * penalty(len(y)) * lam * penalised


@corner_mistake
def zero_lam_replaced(w: Array, X: Array, y: Array, lam: float) -> Array:
    """With lam = 0 you still add a penalty term. Zero is a valid value, not a missing one."""
    return reference.ridge_gradient(w, X, y, lam or 1.0)


@corner_mistake
def overwrites_w(w: Array, X: Array, y: Array, lam: float) -> Array:
    """You built the gradient inside w, which changes the caller's array."""
    w[:] = reference.ridge_gradient(w, X, y, lam)
    return w
