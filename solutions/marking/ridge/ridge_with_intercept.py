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
    "For fixed weights, which intercept is best? The penalty has no say in it.",
    "Set the derivative in the intercept to zero, and substitute the result back into the objective.",
    "What is left is ridge without an intercept, on data whose column means and mean target have been "
    "taken away. The fitted plane passes through the point of means.",
)
EQUIVALENT = {
    "y - y_mean -> y + y_mean": "Centred columns are orthogonal to a constant, so no shift of y moves w.",
}


def _through_means(X: Array, y: Array, w: Array) -> tuple[float, Array]:
    return y.mean() - X.mean(axis=0) @ w, w


def _centred_weights(X: Array, y: Array, alpha: float) -> Array:
    return reference.ridge_closed_form(X - X.mean(axis=0), y - y.mean(), alpha)


def _with_ones(X: Array, y: Array, penalties: Array) -> tuple[float, Array]:
    design = np.column_stack([np.ones(len(y)), X])
    solution = np.linalg.pinv(design.T @ design + np.diag(penalties)) @ design.T @ y
    return solution[0], solution[1:]


def _spread(X: Array) -> Array:
    return np.where(X.std(axis=0) > 0, X.std(axis=0), 1.0)


@alternative
def unpenalised_column_of_ones(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    return _with_ones(X, y, np.append(0.0, np.full(X.shape[1], alpha)))


@alternative
def dual_form(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    centred = (np.eye(len(y)) - 1 / len(y)) @ X
    w = centred.T @ np.linalg.inv(centred @ centred.T + alpha * np.eye(len(y))) @ (y - y.mean())
    return np.mean(y - X @ w), w


@alternative
def from_raw_moments(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    n, d = X.shape
    totals = X.sum(axis=0)
    scatter = X.T @ X - np.outer(totals, totals) / n
    return _through_means(X, y, np.linalg.inv(scatter + alpha * np.eye(d)) @ (X.T @ y - totals * y.mean()))


@alternative
def as_extra_samples(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    n, d = X.shape
    design = np.block([[X, np.ones((n, 1))], [alpha**0.5 * np.eye(d), np.zeros((d, 1))]])
    solution = np.linalg.lstsq(design, np.append(y, np.zeros(d)))[0]
    return solution[-1], solution[:-1]


@convention
def intercept_penalised(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You penalised the intercept along with the weights. The task leaves it free, so that the fit does not
    depend on where the zero of y happens to be.
    """
    return _with_ones(X, y, np.full(X.shape[1] + 1, alpha))


@convention
def intercept_penalised_and_alpha_as_lam(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You penalised the intercept, and your penalty is n times too strong. In the task the intercept is free,
    and alpha goes with the sum.
    """
    return _with_ones(X, y, np.full(X.shape[1] + 1, len(y) * alpha))


@mistake
def last_weight_freed(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You penalised the intercept and freed the last weight. Check which position your column of ones is
    in.
    """
    return _with_ones(X, y, np.append(np.full(X.shape[1], alpha), 0.0))


@mistake
def first_weight_freed(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You penalised the intercept and freed the first weight. Check which position your column of ones is
    in.
    """
    return _with_ones(X, y, np.append([alpha, 0.0], np.full(X.shape[1] - 1, alpha)))


@mistake
def intercept_is_mean_target(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your weights are right, but the mean of y is the intercept only for centred X. Convert back to the
    X that you were given.
    """
    return y.mean(), _centred_weights(X, y, alpha)


@mistake
def intercept_zero(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your weights are right, but your intercept is zero, as it is for centred data. Put the means back."""
    return 0.0, _centred_weights(X, y, alpha)


@mistake
def intercept_sign(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your weights are right, but the features' means move your intercept the wrong way. Check that your
    plane passes through the point of means.
    """
    w = _centred_weights(X, y, alpha)
    return y.mean() + X.mean(axis=0) @ w, w


@mistake
def intercept_negated(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your weights are right, but your intercept has the wrong sign."""
    intercept, w = reference.ridge_with_intercept(X, y, alpha)
    return -intercept, w


@mistake
def mean_target_not_restored(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your weights are right, but the mean of y never returns to your intercept."""
    w = _centred_weights(X, y, alpha)
    return -X.mean(axis=0) @ w, w


@mistake
def intercept_afterwards(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You fitted the weights through the origin and chose the intercept afterwards. Each depends on the
    other.
    """
    return _through_means(X, y, reference.ridge_closed_form(X, y, alpha))


@mistake
def only_y_centred(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You centred y but not the columns of X. The intercept absorbs the means of both."""
    return _through_means(X, y, reference.ridge_closed_form(X, y - y.mean(), alpha))


@mistake
def only_y_centred_and_mean_intercept(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You took the mean of y as the intercept and left X uncentred. The intercept absorbs the features'
    means too.
    """
    return y.mean(), reference.ridge_closed_form(X, y - y.mean(), alpha)


@mistake
def nothing_centred_and_mean_intercept(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You fitted the weights through the origin and took the mean of y as the intercept. They must be
    fitted together.
    """
    return y.mean(), reference.ridge_closed_form(X, y, alpha)


@mistake
def no_intercept(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """This is ridge through the origin. An unpenalised intercept is free to move, not fixed at zero."""
    return 0.0, reference.ridge_closed_form(X, y, alpha)


@mistake
def one_mean_for_all_columns(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You centred X by the mean of all its entries. Each column has a mean of its own."""
    w = reference.ridge_closed_form(X - X.mean(), y - y.mean(), alpha)
    return y.mean() - X.mean() * w.sum(), w


@mistake
def one_mean_for_the_weights(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You found the weights with X centred by the mean of all its entries. Each column has a mean of its
    own.
    """
    return _through_means(X, y, reference.ridge_closed_form(X - X.mean(), y - y.mean(), alpha))


@convention
@earns(0.5)
def alpha_as_lam(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your penalty is n times too strong: you treated alpha as lam, which goes with the mean. In the task,
    alpha goes with the sum of squared errors.
    """
    return reference.ridge_with_intercept(X, y, len(y) * alpha)


@convention
@earns(0.5)
def alpha_over_n(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your penalty is n times too weak. In the task, alpha goes with the sum of squared errors and needs no
    converting.
    """
    return reference.ridge_with_intercept(X, y, alpha / len(y))


@mistake
def sample_covariance(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your penalty is n - 1 times too strong, as when np.cov stands in for a sum over the samples."""
    return reference.ridge_with_intercept(X, y, (len(y) - 1) * alpha)


@mistake
def no_penalty(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """This is least squares with an intercept. The weights should still be penalised."""
    return _with_ones(X, y, np.zeros(X.shape[1] + 1))


@convention
@earns(0.5)
def standardised(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You standardised the columns, which changes how much each weight is penalised. The task penalises the
    weights of X as it is given.
    """
    return _through_means(X, y, _centred_weights(X / _spread(X), y, alpha) / _spread(X))


@convention
@earns(0.5)
def standardised_and_left(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """Your weights belong to standardised columns. The task's belong to X as it is given: shift the columns,
    but don't rescale them.
    """
    return _through_means(X, y, _centred_weights(X / _spread(X), y, alpha))


@mistake
def swapped(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You returned the weights first. The intercept comes first."""
    return reference.ridge_with_intercept(X, y, alpha)[::-1]


@convention
@earns(0.5)
@variants(penalty=factors("2", "1/2", "2n", "n/2", "1/(2n)"))
def other_scaling(X: Array, y: Array, alpha: float, penalty: Factor) -> tuple[float, Array]:
    """You multiply alpha by {penalty}, which suits an objective with other factors. In the task, alpha as it
    stands goes with the sum of squared errors.
    """
    return reference.ridge_with_intercept(X, y, penalty(len(y)) * alpha)


@corner_mistake
def centres_in_place(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """You centred X and y in place, which changes the caller's arrays."""
    x_mean, y_mean = X.mean(axis=0), y.mean()
    X -= x_mean
    y -= y_mean
    w = reference.ridge_closed_form(X, y, alpha)
    return y_mean - x_mean @ w, w


@corner_mistake
def penalty_lost_when_wide(X: Array, y: Array, alpha: float) -> tuple[float, Array]:
    """When d > n you ignore alpha. Wide X is where the penalty is needed most."""
    if X.shape[1] > len(y):
        return _through_means(X, y, np.linalg.pinv(X - X.mean(axis=0)) @ y)
    return reference.ridge_with_intercept(X, y, alpha)
