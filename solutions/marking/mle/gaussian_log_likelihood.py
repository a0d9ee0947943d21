import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 3
HINTS = (
    "Independent draws multiply their densities, so their log densities add.",
    "Take the log of one density on paper, so that the log cancels the exponential. Then sum over the "
    "points.",
    "Each point brings a squared-distance term and its own copy of the normalising constant. Never call "
    "exp, and raise nothing to the power n: either can give exactly 0.",
)


def _constant(n: int, var: float) -> float:
    return -n / 2 * math.log(2 * math.pi * var)


def _misfit(x: np.ndarray, mean: float, var: float) -> float:
    return float(np.sum((x - mean) ** 2) / (2 * var))


@alternative
def point_by_point(x: np.ndarray, mean: float, var: float) -> float:
    total = 0.0
    for value in x:
        z = (value - mean) / math.sqrt(var)
        total += math.log(1 / math.sqrt(2 * math.pi * var)) - z * z / 2
    return total


@alternative
def from_sufficient_statistics(x: np.ndarray, mean: float, var: float) -> float:
    n = len(x)
    squares = x @ x - 2 * mean * x.sum() + n * mean**2
    return -n * np.log(np.sqrt(2 * np.pi * var)) - squares / (2 * var)


@mistake
def constant_counted_once(x: np.ndarray, mean: float, var: float) -> float:
    """You counted the normalising constant once. Every point brings its own."""
    return _constant(1, var) - _misfit(x, mean, var)


@mistake
def constant_counted_n_squared(x: np.ndarray, mean: float, var: float) -> float:
    """Each of your points carries the normalising constant of the whole sample, so it is counted n times
    too often."""
    return _constant(len(x) ** 2, var) - _misfit(x, mean, var)


@convention
@earns(0.25)
def constant_dropped(x: np.ndarray, mean: float, var: float) -> float:
    """You dropped the normalising constant, as is usual when only the mean is fitted. The task keeps it,
    since it matters when variances are compared.
    """
    return -_misfit(x, mean, var)


@convention
@earns(0.5)
def two_pi_dropped(x: np.ndarray, mean: float, var: float) -> float:
    """You dropped the term with pi in it. It does not move the peak, but the task keeps every constant."""
    return -len(x) / 2 * math.log(var) - _misfit(x, mean, var)


@mistake
def log_var_dropped(x: np.ndarray, mean: float, var: float) -> float:
    """Your normalising constant ignores var, so a wider normal would always look better."""
    return _constant(len(x), 1) - _misfit(x, mean, var)


@mistake
def constant_not_halved(x: np.ndarray, mean: float, var: float) -> float:
    """Your normalising term is twice too large. The density's constant has a square root."""
    return _constant(2 * len(x), var) - _misfit(x, mean, var)


@mistake
def log_var_not_halved(x: np.ndarray, mean: float, var: float) -> float:
    """Your normalising term has the log of the variance where that of the standard deviation belongs."""
    return _constant(len(x), var**2) - _misfit(x, mean, var)


@mistake
def log_deviation_halved(x: np.ndarray, mean: float, var: float) -> float:
    """Your normalising term has the standard deviation where the variance belongs."""
    return _constant(len(x), var**0.5) - _misfit(x, mean, var)


@mistake
@earns(0.5)
def two_missing_in_constant(x: np.ndarray, mean: float, var: float) -> float:
    """Your normalising term has lost the factor of 2 beside pi."""
    return _constant(len(x), var / 2) - _misfit(x, mean, var)


@mistake
def constant_wrong_sign(x: np.ndarray, mean: float, var: float) -> float:
    """Your normalising term has the wrong sign. The density is divided by its constant."""
    return -_constant(len(x), var) - _misfit(x, mean, var)


@mistake
def misfit_wrong_sign(x: np.ndarray, mean: float, var: float) -> float:
    """Your squared distances have the wrong sign: points far from the mean should lower the likelihood."""
    return _constant(len(x), var) + _misfit(x, mean, var)


@mistake
def half_missing(x: np.ndarray, mean: float, var: float) -> float:
    """Your squared distances lack their factor of one half."""
    return _constant(len(x), var) - 2 * _misfit(x, mean, var)


@mistake
def misfit_averaged(x: np.ndarray, mean: float, var: float) -> float:
    """You averaged the squared distances but summed the constants. Both are sums over the points."""
    return _constant(len(x), var) - _misfit(x, mean, var) / len(x)


@mistake
@earns(0.5)
def misfit_times_var(x: np.ndarray, mean: float, var: float) -> float:
    """Your squared distances are multiplied by var instead of divided by it. Check your brackets."""
    return _constant(len(x), var) - _misfit(x, mean, 1 / var)


@mistake
def misfit_ignores_var(x: np.ndarray, mean: float, var: float) -> float:
    """Your squared distances are not scaled by var. A wider normal should forgive them more."""
    return _constant(len(x), var) - _misfit(x, mean, 1)


@mistake
def var_squared_in_misfit(x: np.ndarray, mean: float, var: float) -> float:
    """You scale the squared distances by the square of var, which is a square already."""
    return _constant(len(x), var) - _misfit(x, mean, var**2)


@mistake
def deviation_in_misfit(x: np.ndarray, mean: float, var: float) -> float:
    """You scale the squared distances by the standard deviation. Their units don't match."""
    return _constant(len(x), var) - _misfit(x, mean, var**0.5)


@mistake
def square_of_the_sum(x: np.ndarray, mean: float, var: float) -> float:
    """You squared the sum of the distances, so they cancel each other. Square each one first."""
    return _constant(len(x), var) - float(np.sum(x - mean)) ** 2 / (2 * var)


@mistake
def distances_not_squared(x: np.ndarray, mean: float, var: float) -> float:
    """You did not square the distances from the mean, so they cancel each other."""
    return _constant(len(x), var) - float(np.sum(x - mean)) / (2 * var)


@convention
@earns(0.25)
def var_as_deviation(x: np.ndarray, mean: float, var: float) -> float:
    """You treated var as a standard deviation, as NumPy and R do with their second parameter. In the task it
    is the variance.
    """
    return reference.gaussian_log_likelihood(x, mean, var**2)


@mistake
def deviation_as_var(x: np.ndarray, mean: float, var: float) -> float:
    """You used the standard deviation wherever the variance belongs."""
    return reference.gaussian_log_likelihood(x, mean, var**0.5)


@mistake
def sample_mean_used(x: np.ndarray, mean: float, var: float) -> float:
    """You measured distances from the sample's mean. Use the mean that you are given."""
    return reference.gaussian_log_likelihood(x, x.mean(), var)


@mistake
def mean_ignored(x: np.ndarray, mean: float, var: float) -> float:
    """You measured distances from 0, whatever the mean."""
    return reference.gaussian_log_likelihood(x, 0.0, var)


@convention
@earns(0.5)
def mean_for_sum(x: np.ndarray, mean: float, var: float) -> float:
    """This is the average per point. The task's log-likelihood is the total over all the points."""
    return reference.gaussian_log_likelihood(x, mean, var) / len(x)


@convention
@earns(0.5)
def negative_log_likelihood(x: np.ndarray, mean: float, var: float) -> float:
    """This is the negative log-likelihood, a loss. The task asks for the log-likelihood itself, which is
    larger for a better fit.
    """
    return -reference.gaussian_log_likelihood(x, mean, var)


@convention
@earns(0.5)
def base_ten_log(x: np.ndarray, mean: float, var: float) -> float:
    """You used base-10 logs. Logs in this course are natural."""
    return reference.gaussian_log_likelihood(x, mean, var) / math.log(10)


@mistake
def likelihood_not_log(x: np.ndarray, mean: float, var: float) -> float:
    """This is the likelihood itself. The task asks for its log."""
    return float(np.prod(reference.gaussian_pdf(x, mean, var)))


@mistake
def log_of_the_sum(x: np.ndarray, mean: float, var: float) -> float:
    """You took the log of the sum of the densities. Independent draws multiply."""
    return float(np.log(np.sum(reference.gaussian_pdf(x, mean, var))))


@mistake
def densities_summed(x: np.ndarray, mean: float, var: float) -> float:
    """You added up the densities. It is their logs that add."""
    return float(np.sum(reference.gaussian_pdf(x, mean, var)))


@mistake
@earns(0.5)
def not_summed(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """These are the log densities of the points. The log-likelihood combines them into one number."""
    return _constant(1, var) - (x - mean) ** 2 / (2 * var)


@corner_mistake
def density_underflows(x: np.ndarray, mean: float, var: float) -> float:
    """Far from the mean the density underflows to 0 before you take its log. Simplify the log on paper
    first."""
    return float(np.sum(np.log(reference.gaussian_pdf(x, mean, var))))


@corner_mistake
def density_floored(x: np.ndarray, mean: float, var: float) -> float:
    """You put a floor under the density, so every far point scores the same. Simplify the log on paper
    instead."""
    return float(np.sum(np.log(reference.gaussian_pdf(x, mean, var) + 1e-300)))


@corner_mistake
def changes_x(x: np.ndarray, mean: float, var: float) -> float:
    """Your value is right, but you changed the caller's x. An operator such as -= works in place."""
    x -= mean
    return reference.gaussian_log_likelihood(x, 0.0, var)


@corner_mistake
def log_of_zero_raises(x: np.ndarray, mean: float, var: float) -> float:
    """Your function fails far from the mean, where a density underflows to 0 and has no log. Simplify
    the log on paper first."""
    return sum(math.log(density) for density in reference.gaussian_pdf(x, mean, var))


@corner_mistake
def product_underflows(x: np.ndarray, mean: float, var: float) -> float:
    """A long, ordinary sample gets an infinite result, as when a product or power of densities leaves
    the range of a float before you take its log. Simplify the log on paper first."""
    return float(np.log(np.prod(reference.gaussian_pdf(x, mean, var))))


@corner_mistake
def product_has_no_log(x: np.ndarray, mean: float, var: float) -> float:
    """Your function fails for a long sample or one far point, where the joint density underflows to
    0 and has no log. Simplify the log on paper first."""
    return math.log(np.prod(reference.gaussian_pdf(x, mean, var)))


@corner_mistake
def constant_underflows(x: np.ndarray, mean: float, var: float) -> float:
    """A long sample gets -inf, as when the normalising constant is raised to a power that no float can
    hold. Bring the exponent out in front of the log."""
    return float(np.log((2 * np.pi * var) ** (-len(x) / 2))) - _misfit(x, mean, var)


@corner_mistake
def constant_has_no_log(x: np.ndarray, mean: float, var: float) -> float:
    """Your function fails for a long sample, as when a power of the normalising constant underflows
    to 0 and has no log. Bring the exponent out in front of the log."""
    return math.log((2 * math.pi * var) ** (-len(x) / 2)) - _misfit(x, mean, var)


@corner_mistake
def constant_overflows(x: np.ndarray, mean: float, var: float) -> float:
    """Your function overflows for a long sample, as a power of the normalising constant does. Bring
    the exponent out in front of the log."""
    return -math.log((2 * math.pi * var) ** (len(x) / 2)) - _misfit(x, mean, var)
