"""Maximum likelihood.

How answers are marked, unless an exercise says otherwise: a result is right if
it matches the exact value to one part in a million (about six digits), so do
not round. A value that is 0, or tiny beside the other numbers in the problem,
may be off by a little rounding noise. Inputs are always valid, except where a
ValueError is asked for, but may be as tiny as about 1e-30 or as huge as about
1e30. Leave the arrays that you are given unchanged.
"""

import math

import numpy as np

Array = np.ndarray


def bernoulli_log_likelihood(theta: float, heads: int, tails: int) -> float:
    """The natural log of the probability of one given sequence of coin tosses.

    Each toss is heads with probability theta, 0 <= theta <= 1. heads and tails
    are counts, possibly zero. There is no binomial coefficient.
    Take 0 * log(0) as 0, and return -inf for data that theta makes impossible.
    Robust: the answer must be right for many thousands of tosses, and for theta
    very close to 0 or 1.

    >>> result = bernoulli_log_likelihood(0.6, 7, 3)
    >>> round(float(result), 4)
    -6.3247
    """
    return _count_times_log(heads, theta) + _count_times_log(tails, 1 - theta)


def _count_times_log(count: int, probability: float) -> float:
    if count == 0:
        return 0.0
    return count * math.log(probability) if probability > 0 else -math.inf


def bernoulli_score(theta: float, heads: int, tails: int) -> float:
    """The derivative of bernoulli_log_likelihood with respect to theta.

    0 < theta < 1. heads and tails are counts, possibly zero.
    Robust: the answer must be right for over a million tosses, and for theta
    very close to 0 or 1.

    >>> result = bernoulli_score(0.6, 7, 3)
    >>> round(float(result), 4)
    4.1667
    """
    return heads / theta - tails / (1 - theta)


def bernoulli_mle(heads: int, tails: int) -> float:
    """The probability of heads, in [0, 1], that makes the tosses most likely.

    heads and tails are counts, possibly zero.
    Raise ValueError if there are no tosses at all.

    >>> result = bernoulli_mle(5, 3)
    >>> round(float(result), 4)
    0.625
    """
    if heads + tails == 0:
        raise ValueError("with no tosses, every theta is equally likely")
    return heads / (heads + tails)


def gaussian_pdf(x: Array, mean: float, var: float) -> Array:
    """The density of the normal N(mean, var) at each entry of x.

    x is (n,), n >= 1, and so is the result. var > 0 is a variance, not a
    standard deviation. Leave x unchanged. A point may lie 100 standard
    deviations out; a density that is too small for a float is 0.

    >>> result = gaussian_pdf(np.array([1.0, 4.0]), 1.0, 4.0)
    >>> np.round(result, 4).tolist()
    [0.1995, 0.0648]
    """
    return np.exp(-((x - mean) ** 2) / (2 * var)) / math.sqrt(2 * math.pi * var)


def gaussian_log_likelihood(x: Array, mean: float, var: float) -> float:
    """The natural log of the joint density of independent N(mean, var) draws.

    x is (n,), n >= 1. var > 0 is a variance, not a standard deviation.
    Keep every constant, and leave x unchanged.
    Robust: the answer must be right for over a thousand points, and for a point
    100 standard deviations out.

    >>> result = gaussian_log_likelihood(np.array([1.0, 4.0]), 1.0, 4.0)
    >>> round(float(result), 4)
    -4.3492
    """
    return float(-len(x) / 2 * math.log(2 * math.pi * var) - np.sum((x - mean) ** 2) / (2 * var))


def gaussian_mle(x: Array) -> tuple[float, float]:
    """The (mean, var) of the normal under which the sample x is most likely.

    x is (n,), n >= 1. var is a variance, not a standard deviation; it is 0
    when all the entries are equal. Leave x unchanged.
    Robust: var must have 4 correct digits for data of spread 1 near 1e8.

    >>> result = gaussian_mle(np.array([2.0, 3.0, 7.0]))
    >>> tuple(np.round(part, 4).tolist() for part in result)
    (4.0, 4.6667)
    """
    mean = np.mean(x)
    return float(mean), float(np.mean((x - mean) ** 2))


def normal_coverage(k: float) -> float:
    """The probability that a normal lands within k deviations of its mean.

    That is P(|Z| <= k) for a standard normal Z, between 0 and 1.
    k >= 0 need not be a whole number, and may be as large as 40. The math
    module has what you need.

    >>> result = normal_coverage(1.0)
    >>> round(float(result), 4)
    0.6827
    """
    return math.erf(k / math.sqrt(2))


def combine_normals(weights: Array, means: Array, variances: Array) -> tuple[float, float]:
    """The (mean, var) of the sum over i of weights[i] * X_i.

    The X_i are independent, and X_i is N(means[i], variances[i]).
    All three arrays are (n,), n >= 1. The weights have any sign and any sum.
    variances >= 0 and var are variances, not standard deviations.
    Leave the arrays unchanged.

    >>> result = combine_normals(
    ...     np.r_[2.0, -1.0], np.r_[3.0, 1.0], np.r_[4.0, 9.0]
    ... )
    >>> tuple(np.round(part, 4).tolist() for part in result)
    (5.0, 25.0)
    """
    return float(weights @ means), float(weights**2 @ variances)
