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
Pair = tuple[Array, Array]

POINTS = 4
HINTS = (
    "With X fixed, ridge's prediction is a linear function of the training targets.",
    "Put y = X w_true + noise into the closed form. One term is fixed, and the other has mean zero.",
    "The fixed term gives the bias. The other is a weighted sum of independent noises, and their "
    "variances add with the weights squared.",
)


def _inverse(X: Array, alpha: float) -> Array:
    return np.linalg.inv(X.T @ X + alpha * np.eye(X.shape[1]))


def _weight_bias(X: Array, w_true: Array, alpha: float) -> Array:
    return -alpha * _inverse(X, alpha) @ w_true


def _sandwich(X: Array, alpha: float) -> Array:
    return _inverse(X, alpha) @ X.T @ X @ _inverse(X, alpha)


def _spread(X_test: Array, covariance: Array) -> Array:
    return np.diag(X_test @ covariance @ X_test.T)


@alternative
def through_the_weights(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    return (X_test @ _weight_bias(X, w_true, alpha)) ** 2, _spread(X_test, noise_var * _sandwich(X, alpha))


@alternative
def by_svd(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    rotated = X_test @ Vt.T
    mean = rotated @ (s**2 / (s**2 + alpha) * (Vt @ w_true))
    return (mean - X_test @ w_true) ** 2, noise_var * rotated**2 @ (s / (s**2 + alpha)) ** 2


@alternative
def dual_form(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    inverse, kernel = np.linalg.inv(X @ X.T + alpha * np.eye(len(X))), X_test @ X.T
    bias = kernel @ inverse @ X @ w_true - X_test @ w_true
    return bias**2, _spread(kernel, noise_var * inverse @ inverse)


@alternative
def difference_of_inverses(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    inverse = _inverse(X, alpha)
    bias = X_test @ (inverse @ X.T @ X - np.eye(len(w_true))) @ w_true
    return bias**2, _spread(X_test, noise_var * (inverse - alpha * inverse @ inverse))


@convention
def test_noise_included(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your variance includes the noise of a new target. The task leaves that out, since it is the third part
    of the error.
    """
    bias2, variance = reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)
    return bias2, variance + noise_var


@mistake
def posterior_variance(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your variance is the Bayesian posterior's, which measures doubt about w. We want how much
    ridge's estimate moves when the noise is drawn again.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[0], _spread(
        X_test, noise_var * _inverse(X, alpha)
    )


@mistake
def posterior_predictive_variance(
    X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float
) -> Pair:
    """Your variance is the Bayesian predictive one, test noise included. We want how much ridge's
    prediction moves when the training noise is drawn again.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[0], _spread(
        X_test, noise_var * _inverse(X, alpha)
    ) + noise_var


@mistake
def least_squares_variance(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your variance is that of least squares with no penalty. The penalty reduces it."""
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[0], _spread(
        X_test, noise_var * np.linalg.pinv(X.T @ X)
    )


@mistake
def middle_factor_missing(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your covariance applies the inverse twice with nothing between. The noise reaches the weights
    through X as well.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[0], _spread(
        X_test, noise_var * _inverse(X, alpha) @ _inverse(X, alpha)
    )


@mistake
def one_inverse_missing(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your covariance has the inverse on one side only. A linear map acts on a covariance from both
    sides.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[0], _spread(
        X_test, noise_var * _inverse(X, alpha) @ X.T @ X
    )


@convention
@earns(0.5)
def alpha_times_n(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your penalty is n times too strong, as if alpha went with the mean. In the task it goes with the sum of
    squared errors, so it needs no rescaling.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha * len(X))


@convention
@earns(0.5)
def alpha_over_n(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your penalty is n times too weak. In the task, alpha goes with the sum of squared errors, so it needs
    no rescaling.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha / len(X))


@mistake
def alpha_times_noise(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You scaled the penalty by noise_var, as if alpha were a prior's precision. Ridge's fit does not
    depend on noise_var.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha * noise_var or alpha)


@mistake
def alpha_added_everywhere(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You added alpha to every entry of the matrix. The penalty touches only its diagonal."""
    smoother = X_test @ np.linalg.pinv(X.T @ X + alpha) @ X.T
    return (smoother @ X @ w_true - X_test @ w_true) ** 2, noise_var * np.sum(smoother**2, axis=1)


@convention
def noise_squared(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You squared noise_var, as if it were a standard deviation. In the task it is a variance."""
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var**2, alpha)


@mistake
def noise_as_deviation(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your variance grows with the square root of noise_var. It should grow in proportion to it."""
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var**0.5, alpha)


@mistake
def noise_left_out(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your variance does not depend on noise_var, though the noise is all that makes the prediction
    vary.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, 1.0, alpha)


@mistake
def variance_over_n(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You divided the variance by n. The size of the data set is already accounted for by X."""
    bias2, variance = reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)
    return bias2, variance / len(X)


@mistake
def bias_not_squared(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your first result is the signed bias. Return its square."""
    return X_test @ _weight_bias(X, w_true, alpha), reference.ridge_bias_variance(
        X, w_true, X_test, noise_var, alpha
    )[1]


@mistake
def mean_not_compared_with_truth(
    X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float
) -> Pair:
    """You squared the mean prediction. Bias is how far that mean lies from the true value."""
    return (X_test @ (w_true + _weight_bias(X, w_true, alpha))) ** 2, reference.ridge_bias_variance(
        X, w_true, X_test, noise_var, alpha
    )[1]


@mistake
def taken_as_unbiased(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your bias is zero. The penalty pulls the average weights towards zero, away from w_true."""
    bias2, variance = reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)
    return 0 * bias2, variance


@mistake
def summed_before_squaring(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You added up the weights on the noises and then squared. Independent noises add their variances,
    so each weight is squared on its own.
    """
    smoother = X_test @ _inverse(X, alpha) @ X.T
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[0], noise_var * smoother.sum(
        axis=1
    ) ** 2


@mistake
def covariances_between_weights_ignored(
    X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float
) -> Pair:
    """Your variance uses only the diagonal of the weights' covariance. The fitted weights are
    correlated.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[0], _spread(
        X_test, noise_var * np.diag(np.diag(_sandwich(X, alpha)))
    )


@mistake
def whole_covariance_matrix(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You returned the covariance between every two test points. Only each point's own variance is
    wanted.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)[
        0
    ], noise_var * X_test @ _sandwich(X, alpha) @ X_test.T


@mistake
def at_training_points(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your results are for the rows of X. They should be for the rows of X_test."""
    return reference.ridge_bias_variance(X, w_true, X, noise_var, alpha)


@mistake
def of_the_weights(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """These are the squared bias and variance of the weights. Carry them over to the predictions at
    X_test.
    """
    return reference.ridge_bias_variance(X, w_true, np.eye(len(w_true)), noise_var, alpha)


@convention
@earns(0.5)
def mean_over_test_points(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You averaged over the test points. The task asks for a value for each."""
    bias2, variance = reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)
    return bias2.mean(), variance.mean()


@mistake
def standard_deviation(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your second result is the standard deviation. Return the variance."""
    bias2, variance = reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)
    return bias2, np.sqrt(variance)


@mistake
def parts_swapped(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """You returned the variance first. The order is bias2, variance."""
    bias2, variance = reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)
    return variance, bias2


@convention
@earns(0.5)
@variants(penalty=factors("2", "1/2", "2n", "n/2", "1/(2n)"))
def other_scaling(
    X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float, penalty: Factor
) -> tuple[Array, Array]:
    """You multiply alpha by {penalty}, which suits an objective with other factors. In the task, alpha as it
    stands goes with the sum of squared errors.
    """
    return reference.ridge_bias_variance(X, w_true, X_test, noise_var, penalty(len(X)) * alpha)


@corner_mistake
def unseen_directions_ignored(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """When X is wide you miss the bias from the part of w_true that no row of X can see. Ridge sets
    that part to zero.
    """
    Vt = np.linalg.svd(X, full_matrices=False)[2]
    return reference.ridge_bias_variance(X, Vt.T @ Vt @ w_true, X_test, noise_var, alpha)


@corner_mistake
def overwrites_true_weights(X: Array, w_true: Array, X_test: Array, noise_var: float, alpha: float) -> Pair:
    """Your values are right, but you changed the caller's w_true."""
    result = reference.ridge_bias_variance(X, w_true, X_test, noise_var, alpha)
    w_true += _weight_bias(X, w_true, alpha)
    return result
