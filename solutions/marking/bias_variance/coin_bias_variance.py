import math

import numpy as np

from grader.authoring import alternative, corner_mistake, mistake, reference

Pair = tuple[float, float]

POINTS = 3
HINTS = (
    "The prior and n are fixed. The only random thing in the estimate is the number of heads.",
    "Write the MAP estimate as a constant times the number of heads, plus another constant.",
    "The heads are binomial. A shift moves the mean but not the variance, and a factor enters the "
    "variance squared.",
)


def _bias(theta: float, n: int, a: float, b: float) -> float:
    return (n * theta + a - 1) / (n + a + b - 2) - theta


def _with_variance(theta: float, n: int, a: float, b: float, variance: float) -> Pair:
    return _bias(theta, n, a, b) ** 2, variance


def _over_outcomes(theta: float, n: int, a: float, b: float, chances: list[float]) -> Pair:
    mean = mean_square = 0.0
    for heads, chance in enumerate(chances):
        estimate = (heads + a - 1) / (n + a + b - 2)
        mean += chance * estimate
        mean_square += chance * estimate**2
    return (mean - theta) ** 2, mean_square - mean**2


@alternative
def by_enumeration(theta: float, n: int, a: float, b: float) -> Pair:
    chances = np.ones(1)
    for _ in range(n):
        chances = np.convolve(chances, [1 - theta, theta])
    return _over_outcomes(theta, n, a, b, chances.tolist())


@alternative
def as_shrinkage(theta: float, n: int, a: float, b: float) -> Pair:
    if a == b == 1:
        return 0.0, theta * (1 - theta) / n
    weight, mode = (a + b - 2) / (n + a + b - 2), (a - 1) / (a + b - 2)
    return (weight * (mode - theta)) ** 2, (1 - weight) ** 2 * theta * (1 - theta) / n


@mistake
def posterior_mean(theta: float, n: int, a: float, b: float) -> Pair:
    """You analysed the posterior's mean. The MAP estimate is its mode, which has different pseudo-
    counts.
    """
    return reference.coin_bias_variance(theta, n, a + 1, b + 1)


@mistake
def prior_ignored(theta: float, n: int, a: float, b: float) -> Pair:
    """These are the bias and variance of the MLE. The prior adds bias and takes away variance."""
    return 0.0, theta * (1 - theta) / n


@mistake
def bias_not_squared(theta: float, n: int, a: float, b: float) -> Pair:
    """Your first value is the signed bias. Return its square."""
    return _bias(theta, n, a, b), reference.coin_bias_variance(theta, n, a, b)[1]


@mistake
def absolute_bias(theta: float, n: int, a: float, b: float) -> Pair:
    """Your first value is the size of the bias. Return its square."""
    return abs(_bias(theta, n, a, b)), reference.coin_bias_variance(theta, n, a, b)[1]


@mistake
def mean_not_compared_with_theta(theta: float, n: int, a: float, b: float) -> Pair:
    """You squared the estimate's mean. Bias is how far that mean lies from theta."""
    return (_bias(theta, n, a, b) + theta) ** 2, reference.coin_bias_variance(theta, n, a, b)[1]


@mistake
def variance_of_the_mle(theta: float, n: int, a: float, b: float) -> Pair:
    """Your variance is the MLE's. The prior damps the estimate's response to each toss, so it varies
    less.
    """
    return _with_variance(theta, n, a, b, theta * (1 - theta) / n)


@mistake
def factor_not_squared(theta: float, n: int, a: float, b: float) -> Pair:
    """You scaled the variance of the heads by the estimate's own factor. A factor enters a variance
    squared.
    """
    return _with_variance(theta, n, a, b, n * theta * (1 - theta) / (n + a + b - 2))


@mistake
def variance_of_one_toss(theta: float, n: int, a: float, b: float) -> Pair:
    """Your variance is too small by a factor of n. The number of heads has the variance of n tosses,
    not of one.
    """
    bias2, variance = reference.coin_bias_variance(theta, n, a, b)
    return bias2, variance / n


@mistake
def count_squared(theta: float, n: int, a: float, b: float) -> Pair:
    """Your variance is too large by a factor of n. The variances of independent tosses add; their
    deviations do not.
    """
    bias2, variance = reference.coin_bias_variance(theta, n, a, b)
    return bias2, variance * n


@mistake
def variance_of_the_heads(theta: float, n: int, a: float, b: float) -> Pair:
    """This is the variance of the number of heads. The estimate is a scaled version of that number."""
    return _with_variance(theta, n, a, b, n * theta * (1 - theta))


@mistake
def pseudo_counts_as_tosses(theta: float, n: int, a: float, b: float) -> Pair:
    """Your variance treats the prior's pseudo-counts as if they were random tosses. They are the same
    in every data set.
    """
    return _with_variance(theta, n, a, b, theta * (1 - theta) / (n + a + b - 2))


@mistake
def variance_of_the_posterior(theta: float, n: int, a: float, b: float) -> Pair:
    """Your variance is the width of one posterior. We want how much its mode moves from one data set
    to another.
    """
    heads, tails = n * theta + a, n * (1 - theta) + b
    return _with_variance(theta, n, a, b, heads * tails / ((n + a + b) ** 2 * (n + a + b + 1)))


@mistake
def variance_at_the_estimate(theta: float, n: int, a: float, b: float) -> Pair:
    """Your variance uses the estimate's mean as the chance of heads. The tosses follow the true theta."""
    mean = _bias(theta, n, a, b) + theta
    return _with_variance(theta, n, a, b, n * mean * (1 - mean) / (n + a + b - 2) ** 2)


@mistake
def error_as_variance(theta: float, n: int, a: float, b: float) -> Pair:
    """Your second value is the whole mean squared error. Variance is measured from the estimate's own
    mean, not from theta.
    """
    bias2, variance = reference.coin_bias_variance(theta, n, a, b)
    return bias2, bias2 + variance


@mistake
def standard_deviation(theta: float, n: int, a: float, b: float) -> Pair:
    """Your second value is the standard deviation. Return the variance."""
    bias2, variance = reference.coin_bias_variance(theta, n, a, b)
    return bias2, math.sqrt(variance)


@mistake
def parts_swapped(theta: float, n: int, a: float, b: float) -> Pair:
    """You returned the variance first. The order is bias2, variance."""
    bias2, variance = reference.coin_bias_variance(theta, n, a, b)
    return variance, bias2


@mistake
def prior_swapped(theta: float, n: int, a: float, b: float) -> Pair:
    """You swapped the roles of a and b. It is a that goes with heads."""
    return reference.coin_bias_variance(theta, n, b, a)


@mistake
def denominator_of_the_mean(theta: float, n: int, a: float, b: float) -> Pair:
    """Your estimate has the numerator of the posterior's mode over the denominator of its mean."""
    return reference.coin_bias_variance(theta, n, a, b + 2)


@mistake
def numerator_of_the_mean(theta: float, n: int, a: float, b: float) -> Pair:
    """Your estimate has the numerator of the posterior's mean over the denominator of its mode."""
    return reference.coin_bias_variance(theta, n, a + 1, b - 1)


@mistake
def denominator_one_too_large(theta: float, n: int, a: float, b: float) -> Pair:
    """Your estimate's denominator is too large by one. Count the pseudo-tails as you count the pseudo-
    heads.
    """
    return reference.coin_bias_variance(theta, n, a, b + 1)


@corner_mistake
def theta_clipped(theta: float, n: int, a: float, b: float) -> Pair:
    """You move theta away from 0 and 1. Both are valid, and such a coin gives an estimate with no
    variance.
    """
    return reference.coin_bias_variance(min(max(theta, 1e-6), 1 - 1e-6), n, a, b)


@corner_mistake
def flat_prior_has_no_mode(theta: float, n: int, a: float, b: float) -> Pair:
    """Your result is undefined for a flat prior. That prior has no single mode, but after a toss the
    posterior has one.
    """
    return (math.nan, math.nan) if a == b == 1 else reference.coin_bias_variance(theta, n, a, b)


@corner_mistake
def binomial_overflows(theta: float, n: int, a: float, b: float) -> Pair:
    """Your function overflows for thousands of tosses, as a binomial coefficient does. You need no sum over
    the outcomes: the mean and variance of the number of heads are enough.
    """
    chances = [math.comb(n, heads) * theta**heads * (1 - theta) ** (n - heads) for heads in range(n + 1)]
    return _over_outcomes(theta, n, a, b, chances)


@corner_mistake
def factorial_overflows(theta: float, n: int, a: float, b: float) -> Pair:
    """Your function overflows for hundreds of tosses, as a factorial does. You need no sum over the
    outcomes: the mean and variance of the number of heads are enough.
    """
    ways = [math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1) for k in range(n + 1)]
    return _over_outcomes(theta, n, a, b, [ways[k] * theta**k * (1 - theta) ** (n - k) for k in range(n + 1)])
