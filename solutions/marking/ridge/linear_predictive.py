import itertools

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "A new observation is uncertain for two reasons: w is not known exactly, and there is fresh noise.",
    "For one row x, the product x @ w is a weighted sum of correlated normals. Find its mean and its "
    "variance.",
    "That variance sums over every pair of weights, which makes it a quadratic form in x. The noise is "
    "independent of w, and independent variances add.",
)


def _spread(X_new: Array, cov: Array) -> Array:
    return np.einsum("ti,ij,tj->t", X_new, cov, X_new)


@alternative
def diagonal_of_the_joint_covariance(
    X_new: Array, mean: Array, cov: Array, noise_var: float
) -> tuple[Array, Array]:
    return X_new.dot(mean), np.diag(X_new @ cov @ X_new.T + noise_var * np.eye(len(X_new)))


@alternative
def with_loops(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    pairs = list(itertools.product(range(len(mean)), repeat=2))
    means = [sum(x * mean) for x in X_new]
    variances = [sum(x[i] * cov[i, j] * x[j] for i, j in pairs) + noise_var for x in X_new]
    return np.array(means), np.array(variances)


@alternative
def by_cholesky(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    return X_new @ mean, np.linalg.norm(X_new @ np.linalg.cholesky(cov), axis=1) ** 2 + noise_var


@mistake
def no_noise(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """Your variances are those of the fitted curve. A new observation has fresh noise on top."""
    return X_new @ mean, _spread(X_new, cov)


@mistake
def only_noise(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """Your variances hold the noise alone, as if w were known. The posterior's uncertainty adds to them."""
    return X_new @ mean, np.full(len(X_new), noise_var)


@convention
def deviations(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You returned standard deviations. The task asks for variances."""
    return X_new @ mean, np.sqrt(_spread(X_new, cov) + noise_var)


@mistake
def deviations_without_noise(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You returned the standard deviations of the fitted curve. The exercise asks for variances, with the
    noise included.
    """
    return X_new @ mean, np.sqrt(_spread(X_new, cov))


@mistake
def deviations_added(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You added two standard deviations and squared the sum. For independent sources it is the variances
    that add.
    """
    return X_new @ mean, (np.sqrt(_spread(X_new, cov)) + noise_var**0.5) ** 2


@convention
def noise_squared(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You squared noise_var, as if it were a standard deviation. In the task it is a variance."""
    return X_new @ mean, _spread(X_new, cov) + noise_var**2


@mistake
def noise_deviation(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You added the noise's standard deviation to a variance."""
    return X_new @ mean, _spread(X_new, cov) + noise_var**0.5


@convention
def noise_precision(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You added the reciprocal of noise_var, as if it were a precision. In the task it is a variance."""
    return X_new @ mean, _spread(X_new, cov) + 1 / noise_var


@mistake
def noise_multiplies(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You multiplied by noise_var. The noise is a separate, independent source, so it adds."""
    return X_new @ mean, _spread(X_new, cov) * noise_var


@mistake
def cov_scaled_by_noise(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You scaled the weights' uncertainty by noise_var. cov is the finished covariance and needs no
    scaling.
    """
    return X_new @ mean, noise_var * (1 + _spread(X_new, cov))


@mistake
def noise_subtracted(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You subtracted the noise. It makes an observation less certain, not more."""
    return X_new @ mean, _spread(X_new, cov) - noise_var


@mistake
def noise_per_weight(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You added the noise once per weight. An observation gets it once."""
    return X_new @ mean, _spread(X_new, cov) + len(mean) * noise_var


@mistake
def noise_added_to_cov(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You added the noise to the weights' variances. It is added to the observation, whatever x is."""
    return X_new @ mean, _spread(X_new, cov + noise_var * np.eye(len(mean)))


@mistake
def noise_in_means(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You added noise_var to the means too. The noise averages zero."""
    return X_new @ mean + noise_var, _spread(X_new, cov) + noise_var


@mistake
def correlations_ignored(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You used only the diagonal of cov. The weights are correlated, and every pair of them contributes."""
    return X_new @ mean, X_new**2 @ np.diag(cov) + noise_var


@mistake
def cov_inverted(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You inverted cov. It is already the covariance, not the precision."""
    return X_new @ mean, _spread(X_new, np.linalg.inv(cov)) + noise_var


@mistake
def cov_squared(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You applied cov twice. It is already in squared units."""
    return X_new @ mean, _spread(X_new, cov @ cov) + noise_var


@mistake
def linear_in_x(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """Your variances are linear in x, and can turn negative. Scaling a random value scales its variance
    by the square.
    """
    return X_new @ mean, (X_new @ cov).sum(axis=1) + noise_var


@mistake
def trace_of_cov(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """Your variances are the same at every point. How much the weights' uncertainty matters depends on x."""
    return X_new @ mean, np.full(len(X_new), np.trace(cov) + noise_var)


@mistake
def full_covariance(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You returned the covariance between all pairs of test points. Only each point's own variance is
    wanted.
    """
    return X_new @ mean, X_new @ cov @ X_new.T + noise_var * np.eye(len(X_new))


@mistake
def full_matrix_plus_noise(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You returned a t by t matrix, with an entry for every pair of test points. Only each point's own
    variance is wanted.
    """
    return X_new @ mean, X_new @ cov @ X_new.T + noise_var


@mistake
def rows_summed(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You summed each point's covariances with all the test points. Only its covariance with itself is
    its variance.
    """
    return X_new @ mean, (X_new @ cov @ X_new.T).sum(axis=1) + noise_var


@mistake
def wrong_axis(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You summed over the test points and got one number per weight. Sum over the weights instead."""
    return X_new @ mean, (X_new @ cov * X_new).sum(axis=0) + noise_var


@mistake
def swapped(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You returned the variances first. The means come first."""
    return reference.linear_predictive(X_new, mean, cov, noise_var)[::-1]


@corner_mistake
def variance_floor(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You keep the variances above a small floor. True ones can be smaller."""
    return X_new @ mean, np.maximum(_spread(X_new, cov) + noise_var, 1e-12)


@corner_mistake
def overwrites_x(X_new: Array, mean: Array, cov: Array, noise_var: float) -> tuple[Array, Array]:
    """You multiplied into X_new in place, which changes the caller's array."""
    means = X_new @ mean
    X_new *= X_new @ cov
    return means, X_new.sum(axis=1) + noise_var
