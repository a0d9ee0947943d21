"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math
from fractions import Fraction

import numpy as np


def bernoulli_log_likelihood__wrong_1(theta, heads, tails):
    """concept: the likelihood of a sequence includes the binomial coefficient."""
    p = math.comb(heads + tails, heads) * theta**heads * (1 - theta) ** tails
    return math.log(p) if p > 0 else -math.inf


def bernoulli_log_likelihood__wrong_2(theta, heads, tails):
    """concept: the log of a product is the product of the logs."""
    log_heads = heads * np.log(theta) if heads else 0.0
    log_tails = tails * np.log(1 - theta) if tails else 0.0
    return log_heads * log_tails


def bernoulli_log_likelihood__wrong_3(theta, heads, tails):
    """concept: log(1 - theta) is 1 - log(theta)."""
    return heads * np.log(theta) + tails * (1 - np.log(theta))


def bernoulli_log_likelihood__right_1(theta, heads, tails):
    seen = [(c, p) for c, p in ((heads, theta), (tails, 1 - theta)) if c]
    if any(p == 0 for _, p in seen):
        return -math.inf
    return math.fsum(c * math.log(p) for c, p in seen)


def bernoulli_score__wrong_1(theta, heads, tails):
    """concept: the derivative of log(1 - theta) has no minus sign from the chain rule."""
    return heads / theta + tails / (1 - theta)


def bernoulli_score__wrong_2(theta, heads, tails):
    """concept: the denominator can be cleared, as it is when the derivative is set to zero."""
    return heads * (1 - theta) - tails * theta


def bernoulli_score__wrong_3(theta, heads, tails):
    """concept: the derivative of log(1 - theta) is -1 / theta."""
    return heads / theta - tails / theta


def bernoulli_score__right_1(theta, heads, tails):
    surplus = heads - (heads + tails) * theta
    return surplus / theta / (1 - theta)


def bernoulli_mle__wrong_1(heads, tails):
    """concept: the estimate is the ratio of heads to tails."""
    if heads + tails == 0:
        raise ValueError("no tosses")
    return heads / tails if tails else 1.0


def bernoulli_mle__wrong_2(heads, tails):
    """concept: the MLE includes add-one smoothing."""
    if heads + tails == 0:
        raise ValueError("no tosses")
    return (heads + 1) / (heads + tails + 2)


def bernoulli_mle__wrong_3(heads, tails):
    """concept: the MLE is the mode of Beta(heads, tails)."""
    n = heads + tails
    if n == 0:
        raise ValueError("no tosses")
    return (heads - 1) / (n - 2) if n > 2 else heads / n


def bernoulli_mle__right_1(heads, tails):
    if not (heads or tails):
        raise ValueError("no tosses")
    return 1 / (1 + tails / heads) if heads else 0.0


def gaussian_pdf__wrong_1(x, mean, var):
    """concept: var is the sigma of the textbook formula."""
    return np.exp(-((x - mean) ** 2) / (2 * var**2)) / (var * np.sqrt(2 * np.pi))


def gaussian_pdf__wrong_2(x, mean, var):
    """concept: the normaliser is sqrt(2 pi) times the variance."""
    return np.exp(-((x - mean) ** 2) / (2 * var)) / (np.sqrt(2 * np.pi) * var)


def gaussian_pdf__wrong_3(x, mean, var):
    """concept: standardising x needs no change to the height of the density."""
    z = (x - mean) / np.sqrt(var)
    return np.exp(-0.5 * z**2) / np.sqrt(2 * np.pi)


def gaussian_pdf__right_1(x, mean, var):
    precision = 1 / var
    return np.array([math.sqrt(precision / math.tau) * math.exp(-precision * (v - mean) ** 2 / 2) for v in x])


def gaussian_log_likelihood__wrong_1(x, mean, var):
    """concept: the normalising constant appears once, not once per point."""
    return -0.5 * np.log(2 * np.pi * var) - np.sum((x - mean) ** 2) / (2 * var)


def gaussian_log_likelihood__wrong_2(x, mean, var):
    """concept: the term -n log sigma is -n log var."""
    n = len(x)
    return -n / 2 * np.log(2 * np.pi) - n * np.log(var) - np.sum((x - mean) ** 2) / (2 * var)


def gaussian_log_likelihood__wrong_3(x, mean, var):
    """concept: the joint density of independent draws is the sum of their densities."""
    densities = np.exp(-((x - mean) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
    return np.log(np.sum(densities))


def gaussian_log_likelihood__right_1(x, mean, var):
    return -math.fsum(math.log(math.tau * var) + (v - mean) ** 2 / var for v in x) / 2


def gaussian_mle__wrong_1(x):
    """concept: the MLE of the variance divides by n - 1."""
    mean = np.mean(x)
    return mean, np.sum((x - mean) ** 2) / max(len(x) - 1, 1)


def gaussian_mle__wrong_2(x):
    """concept: the second parameter of a normal is its standard deviation."""
    return np.mean(x), np.std(x)


def gaussian_mle__wrong_3(x):
    """concept: the variance wanted is that of the estimated mean, sigma squared over n."""
    return np.mean(x), np.var(x) / len(x)


def gaussian_mle__right_1(x):
    values = [Fraction(float(v)) for v in x]
    mean = sum(values) / len(values)
    return float(mean), float(sum((v - mean) ** 2 for v in values) / len(values))


def normal_coverage__wrong_1(k):
    """concept: coverage is the one-sided CDF at k."""
    return 0.5 * (1 + math.erf(k / math.sqrt(2)))


def normal_coverage__wrong_2(k):
    """concept: erf is the coverage of a standard normal, with no rescaling."""
    return math.erf(k)


def normal_coverage__wrong_3(k):
    """concept: erf(k / sqrt 2) is the CDF, so the coverage is twice it less 1."""
    cdf = math.erf(k / math.sqrt(2))
    return 2 * cdf - 1


def normal_coverage__right_1(k):
    return math.erfc(-k * 0.5**0.5) - 1


def combine_normals__wrong_1(weights, means, variances):
    """concept: variances combine linearly, as means do."""
    return np.sum(weights * means), np.sum(weights * variances)


def combine_normals__wrong_2(weights, means, variances):
    """concept: standard deviations add."""
    std = np.sum(np.abs(weights) * np.sqrt(variances))
    return np.sum(weights * means), std**2


def combine_normals__wrong_3(weights, means, variances):
    """concept: subtracting a variable subtracts its variance."""
    return weights @ means, np.sum(np.sign(weights) * weights**2 * variances)


def combine_normals__right_1(weights, means, variances):
    return np.inner(means, weights), weights @ np.diag(variances) @ weights
