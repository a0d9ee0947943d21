import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 3
HINTS = (
    "The residuals are independent normals, and so are the weights. The log of a product is a sum.",
    "Simplify on paper the log density of one zero-mean normal value, constant included, so that no exp is"
    " left. Use it for the residuals and again for the weights.",
    "Every value brings its own constant: there are n with the noise's variance, and d with the prior's.",
)


def _constant(var: float) -> float:
    return -np.log(2 * np.pi * var) / 2


def _exponent(values: Array, var: float) -> float:
    return -(values @ values) / (2 * var)


def _log_density(values: Array, var: float) -> float:
    return len(values) * _constant(var) + _exponent(values, var)


def _exponents(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    return _exponent(y - X @ w, noise_var) + _exponent(w, prior_var)


def _constants(X: Array, noise_var: float, prior_var: float) -> float:
    return len(X) * _constant(noise_var) + X.shape[1] * _constant(prior_var)


def _densities(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> Array:
    noise = _constant(noise_var) - (y - X @ w) ** 2 / (2 * noise_var)
    return np.exp(np.append(noise, _constant(prior_var) - w**2 / (2 * prior_var)))


def _powers(X: Array, noise_var: float, prior_var: float) -> float:
    n, d = X.shape
    return (2 * math.pi * noise_var) ** (-n / 2) * (2 * math.pi * prior_var) ** (-d / 2)


@alternative
def value_by_value(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    values = [(y[i] - row @ w, noise_var**0.5) for i, row in enumerate(X)]
    values += [(weight, prior_var**0.5) for weight in w]
    return -sum(math.log(std * math.sqrt(math.tau)) + (value / std) ** 2 / 2 for value, std in values)


@alternative
def as_one_multivariate_normal(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    values = np.append(y - X @ w, w)
    cov = np.diag([noise_var] * len(y) + [prior_var] * len(w))
    return -(np.linalg.slogdet(2 * np.pi * cov)[1] + values @ np.linalg.inv(cov) @ values) / 2


@convention
@earns(0.25)
def no_constants(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You dropped the normalising constants, as is usual since they don't move the peak. The task
    keeps them.
    """
    return _exponents(w, X, y, noise_var, prior_var)


@mistake
def no_prior_constant(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You dropped the prior's normalising constant. Both densities keep theirs."""
    return _log_density(y - X @ w, noise_var) + _exponent(w, prior_var)


@mistake
def no_likelihood_constant(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You dropped the likelihood's normalising constant. Both densities keep theirs."""
    return _exponent(y - X @ w, noise_var) + _log_density(w, prior_var)


@mistake
def no_prior(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """This is the log-likelihood alone. The joint density includes the prior on w."""
    return _log_density(y - X @ w, noise_var)


@mistake
def prior_subtracted(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You subtracted the log prior. The two densities multiply, so their logs add."""
    return _log_density(y - X @ w, noise_var) - _log_density(w, prior_var)


@mistake
def logs_multiplied(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You multiplied the two logs. The densities multiply, so their logs add."""
    return _log_density(y - X @ w, noise_var) * _log_density(w, prior_var)


@mistake
def constants_counted_once(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You counted each normalising constant once. Every sample brings one, and so does every weight."""
    return _exponents(w, X, y, noise_var, prior_var) + _constant(noise_var) + _constant(prior_var)


@mistake
def prior_constant_counted_once(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You counted the prior's normalising constant once. Every weight brings one."""
    return _log_density(y - X @ w, noise_var) + _exponent(w, prior_var) + _constant(prior_var)


@mistake
def likelihood_constant_counted_once(
    w: Array, X: Array, y: Array, noise_var: float, prior_var: float
) -> float:
    """You counted the likelihood's normalising constant once. Every sample brings one."""
    return _exponent(y - X @ w, noise_var) + _constant(noise_var) + _log_density(w, prior_var)


@mistake
def prior_constant_per_sample(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You counted the prior's normalising constant once per sample. The prior is a density over the
    weights.
    """
    return _log_density(y - X @ w, noise_var) + _exponent(w, prior_var) + len(y) * _constant(prior_var)


@mistake
def prior_per_sample(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You added the whole log prior once per sample. The weights are drawn once."""
    return _log_density(y - X @ w, noise_var) + len(y) * _log_density(w, prior_var)


@convention
@earns(0.25)
def variances_squared(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You treated noise_var and prior_var as standard deviations. In the task they are variances."""
    return reference.linear_log_joint(w, X, y, noise_var**2, prior_var**2)


@mistake
def deviations_for_variances(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You used standard deviations where the density needs variances."""
    return reference.linear_log_joint(w, X, y, noise_var**0.5, prior_var**0.5)


@mistake
def variances_squared_in_exponents(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You squared the variances under the sums of squares, as if they were standard deviations."""
    return _constants(X, noise_var, prior_var) + _exponents(w, X, y, noise_var**2, prior_var**2)


@mistake
def variances_squared_in_constants(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your normalising constants treat the variances as standard deviations."""
    return _constants(X, noise_var**2, prior_var**2) + _exponents(w, X, y, noise_var, prior_var)


@mistake
def deviations_in_constants(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your normalising constants use standard deviations where they need variances."""
    return _constants(X, noise_var**0.5, prior_var**0.5) + _exponents(w, X, y, noise_var, prior_var)


@mistake
def variances_swapped(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You swapped the variances. noise_var describes the residuals, and prior_var the weights."""
    return reference.linear_log_joint(w, X, y, prior_var, noise_var)


@mistake
def noise_var_for_prior(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You used noise_var for the weights too. They have a variance of their own."""
    return reference.linear_log_joint(w, X, y, noise_var, noise_var)


@mistake
def exponents_not_halved(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your sums of squares count twice too much. A normal's exponent has a half in it."""
    return _constants(X, noise_var, prior_var) + 2 * _exponents(w, X, y, noise_var, prior_var)


@mistake
def prior_exponent_not_halved(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your squared weights count twice too much. The prior's exponent has a half in it too."""
    return reference.linear_log_joint(w, X, y, noise_var, prior_var) + _exponent(w, prior_var)


@mistake
def prior_exponent_sign(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your prior rewards large weights. Its density falls as they grow."""
    return reference.linear_log_joint(w, X, y, noise_var, prior_var) - 2 * _exponent(w, prior_var)


@mistake
def constants_not_halved(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your normalising constants count twice too much. The log of a square root is half the log."""
    return 2 * _constants(X, noise_var, prior_var) + _exponents(w, X, y, noise_var, prior_var)


@mistake
def constants_sign(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your normalising constants have the wrong sign. The density is divided by them."""
    return _exponents(w, X, y, noise_var, prior_var) - _constants(X, noise_var, prior_var)


@convention
@earns(0.5)
def no_two_pi(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your normalising constants lack the 2 pi, which doesn't move the peak. The task keeps it."""
    return reference.linear_log_joint(w, X, y, noise_var, prior_var) - _constants(X, 1.0, 1.0)


@mistake
def only_two_pi(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your normalising constants lack the variances. A wider normal has a lower peak."""
    return _constants(X, 1.0, 1.0) + _exponents(w, X, y, noise_var, prior_var)


@mistake
def variances_multiply(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You multiplied the sums of squares by the variances. A larger variance should forgive more, not
    less.
    """
    return _constants(X, noise_var, prior_var) + _exponents(w, X, y, 1 / noise_var, 1 / prior_var)


@mistake
def mean_squared_error(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You averaged the squared residuals. The log densities of independent samples add up."""
    return _constants(X, noise_var, prior_var) + _exponents(w, X, y, len(y) * noise_var, prior_var)


@mistake
def mean_log_likelihood(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You averaged the log-likelihood over the samples. The log densities of independent samples add up."""
    return _log_density(y - X @ w, noise_var) / len(y) + _log_density(w, prior_var)


@convention
@earns(0.5)
def negated(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """This is the negative log joint, the loss. The task asks for the log density itself."""
    return -reference.linear_log_joint(w, X, y, noise_var, prior_var)


@mistake
def not_logged(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """This is the joint density itself. The exercise asks for its log."""
    return np.exp(reference.linear_log_joint(w, X, y, noise_var, prior_var))


@corner_mistake
def density_floor(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You keep each density above a small floor before taking its log, so an outlier costs too little.
    Take the log on paper instead.
    """
    terms = np.append(
        _constant(noise_var) - (y - X @ w) ** 2 / (2 * noise_var),
        _constant(prior_var) - w**2 / (2 * prior_var),
    )
    return np.maximum(terms, np.log(1e-30)).sum()


@corner_mistake
def overwrites_y(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """You computed the residuals inside y, which changes the caller's array."""
    y -= X @ w
    return _log_density(y, noise_var) + _log_density(w, prior_var)


@corner_mistake
def product_underflows(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your result is infinite where the joint density is tiny but not 0, as when a density, or a product or
    power of densities, leaves the range of a float. Take the log on paper first.
    """
    return np.log(np.prod(_densities(w, X, y, noise_var, prior_var)))


@corner_mistake
def product_has_no_log(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your function fails for many values or one far value, where the joint density underflows to 0 and has
    no log. Take the log on paper first.
    """
    return math.log(np.prod(_densities(w, X, y, noise_var, prior_var)))


@corner_mistake
def density_underflows(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """A far residual or weight gets -inf, as when its density underflows to 0 before you take the log. Take
    the log on paper, where it cancels the exponential.
    """
    return np.log(_densities(w, X, y, noise_var, prior_var)).sum()


@corner_mistake
def density_has_no_log(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your function fails for a far residual or weight, whose density underflows to 0 and has no log. Take
    the log on paper, where it cancels the exponential.
    """
    return sum(map(math.log, _densities(w, X, y, noise_var, prior_var)))


@corner_mistake
def constant_underflows(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """A thousand samples or weights get -inf, as when the normalising constants are multiplied into a power
    or a determinant that no float can hold. Add up their logs instead.
    """
    return np.log(_powers(X, noise_var, prior_var)) + _exponents(w, X, y, noise_var, prior_var)


@corner_mistake
def constant_has_no_log(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your function fails for a thousand samples or weights, as when a power of a normalising constant
    underflows to 0 and has no log. Bring the exponent out in front of the log.
    """
    return math.log(_powers(X, noise_var, prior_var)) + _exponents(w, X, y, noise_var, prior_var)


@corner_mistake
def constant_overflows(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """Your function overflows for a thousand samples or weights, as a power of a normalising constant does.
    Bring the exponent out in front of the log.
    """
    n, d = X.shape
    area = (2 * math.pi * noise_var) ** (n / 2) * (2 * math.pi * prior_var) ** (d / 2)
    return _exponents(w, X, y, noise_var, prior_var) - math.log(area)


@corner_mistake
def underflow_hidden(w: Array, X: Array, y: Array, noise_var: float, prior_var: float) -> float:
    """A far residual or weight costs too little, as when a tiny constant stands in for a density that has
    underflowed. Take the log on paper instead.
    """
    return np.log(_densities(w, X, y, noise_var, prior_var) + 1e-300).sum()
