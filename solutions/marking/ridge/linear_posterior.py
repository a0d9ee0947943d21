import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 4
HINTS = (
    "As a function of w the log joint is a quadratic, so the posterior is normal.",
    "Expand it, and match its terms with those of the log density of a normal with unknown mean and "
    "covariance.",
    "The part that is quadratic in w gives the inverse of the covariance: one term from the data, one "
    "from the prior. The linear part gives that inverse times the mean.",
)


def _cov(X: Array, noise_var: float, prior_var: float) -> Array:
    return np.linalg.inv(X.T @ X / noise_var + np.eye(X.shape[1]) / prior_var)


def _ridge(X: Array, y: Array, noise_var: float, prior_var: float) -> Array:
    return reference.ridge_closed_form(X, y, noise_var / prior_var)


def _from_cov(X: Array, y: Array, noise_var: float, cov: Array) -> tuple[Array, Array]:
    return cov @ X.T @ y / noise_var, cov


@alternative
def by_conditioning(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    gain = prior_var * X.T @ np.linalg.inv(prior_var * X @ X.T + noise_var * np.eye(len(y)))
    return gain @ y, prior_var * (np.eye(X.shape[1]) - gain @ X)


@alternative
def one_sample_at_a_time(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    mean, cov = np.zeros(X.shape[1]), prior_var * np.eye(X.shape[1])
    for row, target in zip(X, y, strict=True):
        gain = cov @ row / (row @ cov @ row + noise_var)
        mean, cov = mean + gain * (target - row @ mean), cov - np.outer(gain, row @ cov)
    return mean, cov


@alternative
def by_eigenvectors(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    eigenvalues, vectors = np.linalg.eigh(X.T @ X)
    inverse = vectors / (eigenvalues + noise_var / prior_var) @ vectors.T
    return inverse @ X.T @ y, noise_var * inverse


@convention
def precision_for_cov(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your mean is right, but your matrix is the precision. The task asks for the covariance, which is its
    inverse.
    """
    return _ridge(X, y, noise_var, prior_var), np.linalg.inv(_cov(X, noise_var, prior_var))


@mistake
def never_inverted(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You used the precision as if it were the covariance, in the mean too. It needs inverting."""
    return _from_cov(X, y, noise_var, np.linalg.inv(_cov(X, noise_var, prior_var)))


@mistake
def cov_lacks_noise(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your mean is right, but your covariance is ridge's inverse matrix alone. It is off by a factor of
    the noise's variance.
    """
    return _ridge(X, y, noise_var, prior_var), _cov(X, noise_var, prior_var) / noise_var


@mistake
def cov_times_noise(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your mean is right, but your covariance holds one factor of the noise's variance too many."""
    return _ridge(X, y, noise_var, prior_var), _cov(X, noise_var, prior_var) * noise_var


@mistake
def cov_over_noise(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your mean is right, but you divided your covariance by the noise's variance where you should
    multiply. Noise adds uncertainty.
    """
    return _ridge(X, y, noise_var, prior_var), _cov(X, noise_var, prior_var) / noise_var**2


@mistake
def cov_times_prior(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your mean is right, but you scaled ridge's inverse matrix by the wrong one of the two variances."""
    return _ridge(X, y, noise_var, prior_var), _cov(X, noise_var, prior_var) * prior_var / noise_var


@mistake
def mean_lacks_noise(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your covariance is right, but your mean is off by a factor of the noise's variance. The linear term
    of the log joint holds it too.
    """
    return _from_cov(X, y, 1.0, _cov(X, noise_var, prior_var))


@mistake
def mean_times_noise(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your covariance is right, but your mean multiplies by the noise's variance where it should divide."""
    return _from_cov(X, y, 1 / noise_var, _cov(X, noise_var, prior_var))


@mistake
def mean_over_prior(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your covariance is right, but your mean is scaled by the wrong variance. The targets enter through
    the likelihood.
    """
    return _from_cov(X, y, prior_var, _cov(X, noise_var, prior_var))


@mistake
def noise_counted_twice_in_mean(
    X: Array, y: Array, noise_var: float, prior_var: float
) -> tuple[Array, Array]:
    """You took ridge's inverse matrix as the covariance. Both your mean and your covariance are off by a
    factor of the noise's variance.
    """
    return _from_cov(X, y, noise_var, _cov(X, noise_var, prior_var) / noise_var)


@mistake
def least_squares_mean(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your covariance is right, but your mean is the least-squares fit. The prior pulls the mean too."""
    return np.linalg.lstsq(X, y)[0], _cov(X, noise_var, prior_var)


@mistake
def variances_swapped(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You swapped the variances. noise_var describes the residuals, and prior_var the weights."""
    return reference.linear_posterior(X, y, prior_var, noise_var)


@mistake
def ratio_upside_down(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your penalty has the two variances the wrong way up. A wider prior should shrink the weights less."""
    return reference.linear_posterior(X, y, noise_var, noise_var**2 / prior_var)


@convention
@earns(0.25)
def variances_squared(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You treated noise_var and prior_var as standard deviations. In the task they are variances."""
    return reference.linear_posterior(X, y, noise_var**2, prior_var**2)


@mistake
def deviations_for_variances(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You used standard deviations where the densities need variances."""
    return reference.linear_posterior(X, y, noise_var**0.5, prior_var**0.5)


@convention
@earns(0.25)
def variances_as_precisions(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You used both variances as if they were precisions, by which some books state the model. The task gives
    variances, and a large one carries little information.
    """
    return reference.linear_posterior(X, y, 1 / noise_var, 1 / prior_var)


@convention
@earns(0.25)
def prior_var_as_precision(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You used prior_var as if it were a precision. In the task it is a variance, so a larger one shrinks the
    weights less.
    """
    return reference.linear_posterior(X, y, noise_var, 1 / prior_var)


@mistake
def noise_ignored(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """noise_var plays no part in your answer. Noisier data should leave the weights less certain."""
    return reference.linear_posterior(X, y, 1.0, prior_var)


@mistake
def noise_missing_from_precision(
    X: Array, y: Array, noise_var: float, prior_var: float
) -> tuple[Array, Array]:
    """The data's part of your precision ignores the noise. Noisier data carry less information."""
    return _from_cov(X, y, noise_var, _cov(X, 1.0, prior_var))


@mistake
def no_prior(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """This is least squares with its sampling covariance. The prior plays no part in it."""
    return _from_cov(X, y, noise_var, noise_var * np.linalg.pinv(X.T @ X))


@mistake
def cov_lacks_prior(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your mean is right, but your covariance is that of least squares. The prior narrows it too."""
    return _ridge(X, y, noise_var, prior_var), noise_var * np.linalg.pinv(X.T @ X)


@mistake
def sampling_covariance(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your matrix says how the ridge fit varies from one data set to another. The posterior's covariance
    is a different, larger one.
    """
    cov = _cov(X, noise_var, prior_var)
    return _ridge(X, y, noise_var, prior_var), cov @ X.T @ X @ cov / noise_var


@mistake
def lam_for_alpha(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your prior is n times too weak: you used lam where the sums over samples call for alpha."""
    return reference.linear_posterior(X, y, noise_var, len(y) * prior_var)


@mistake
def lam_for_alpha_in_mean(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your covariance is right, but your mean is shrunk n times too weakly: you used lam where ridge
    takes alpha.
    """
    return _ridge(X, y, noise_var, len(y) * prior_var), _cov(X, noise_var, prior_var)


@mistake
def data_averaged(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """Your prior counts n times too much against the data. Each sample adds information; they are not
    averaged.
    """
    return reference.linear_posterior(X, y, len(y) * noise_var, prior_var)


@mistake
def prior_added_everywhere(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You added the prior's precision to every entry of the matrix. Independent weights touch only the
    diagonal.
    """
    return _from_cov(X, y, noise_var, np.linalg.pinv(X.T @ X / noise_var + 1 / prior_var))


@mistake
@earns(0.5)
def inverted_entry_by_entry(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You took the reciprocal of each entry. On an array, ** -1 and 1 / A are not the matrix inverse."""
    return _from_cov(X, y, noise_var, 1 / (X.T @ X / noise_var + np.eye(X.shape[1]) / prior_var))


@mistake
def covariances_added(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You added the data's covariance to the prior's. It is precisions that add, so data make the
    posterior narrower.
    """
    return _from_cov(X, y, noise_var, noise_var * np.linalg.pinv(X.T @ X) + prior_var * np.eye(X.shape[1]))


@mistake
@earns(0.7)
def only_variances(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You returned each weight's variance alone. The weights are correlated, so the whole matrix is
    needed.
    """
    return _ridge(X, y, noise_var, prior_var), np.diag(_cov(X, noise_var, prior_var))


@mistake
def swapped(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You returned the covariance first. The mean comes first."""
    return reference.linear_posterior(X, y, noise_var, prior_var)[::-1]


@convention
@earns(0.5)
def n_by_n_matrix(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You form X @ X.T, as books do that keep a sample in each column. The task's X has a sample in each row,
    so that product is n by n, where the weights need a d by d matrix.
    """
    cov = np.linalg.inv(X @ X.T / noise_var + np.eye(len(X)) / prior_var)
    return cov @ X.T @ y / noise_var, cov


@corner_mistake
def jitter(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You add a small constant to the diagonal. It matters when the variances are large, and the prior
    already makes the matrix invertible.
    """
    return reference.linear_posterior(X, y, noise_var, 1 / (1 / prior_var + 1e-10))


@corner_mistake
def overwrites_y(X: Array, y: Array, noise_var: float, prior_var: float) -> tuple[Array, Array]:
    """You rescaled y in place, which changes the caller's array."""
    y /= noise_var
    return _from_cov(X, y, 1.0, _cov(X, noise_var, prior_var))
