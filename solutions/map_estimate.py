"""Priors and MAP.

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


def beta_log_pdf(theta: float, a: float, b: float) -> float:
    """The natural log of the normalised Beta(a, b) density at theta.

    0 < theta < 1, a > 0 and b > 0; a and b need not be whole numbers.
    Robust: the answer must be right for a and b up to 1e4, and for theta very
    close to 0 or 1.

    >>> result = beta_log_pdf(0.25, 2.0, 3.0)
    >>> round(float(result), 4)
    0.5232
    """
    log_normaliser = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return (a - 1) * math.log(theta) + (b - 1) * math.log1p(-theta) - log_normaliser


def beta_posterior(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """The parameters (a, b) of a coin's posterior under a Beta(a, b) prior.

    theta is the probability of heads. heads and tails are counts, possibly
    zero; a > 0 and b > 0.

    >>> result = beta_posterior(7, 3, 2.0, 2.5)
    >>> tuple(np.round(part, 4).tolist() for part in result)
    (9.0, 5.5)
    """
    return a + heads, b + tails


def beta_map(heads: int, tails: int, a: float, b: float) -> float:
    """The MAP estimate of a coin's theta: the mode of its posterior.

    theta is the probability of heads, and its prior is Beta(a, b).
    heads and tails are counts, possibly zero; a >= 1 and b >= 1.
    Raise ValueError where the posterior is flat: it then has no single mode.
    A posterior that is only nearly flat still has one.

    >>> result = beta_map(7, 3, 2.0, 2.0)
    >>> round(float(result), 4)
    0.6667
    """
    effective_heads, effective_tails = heads + (a - 1), tails + (b - 1)
    if effective_heads + effective_tails == 0:
        raise ValueError("a flat posterior has no single mode")
    return effective_heads / (effective_heads + effective_tails)


def prior_weight(n: int, a: float, b: float) -> float:
    """The weight kappa of a Beta(a, b) prior in the MAP after n tosses.

    It is the number for which, whatever the tosses showed,
    MAP = kappa * (the prior's mode) + (1 - kappa) * MLE.
    n >= 1, a >= 1, b >= 1 and a + b > 2. Each may run into billions.

    >>> result = prior_weight(10, 3.0, 4.0)
    >>> round(float(result), 4)
    0.3333
    """
    pseudo_tosses = (a - 1) + (b - 1)
    return pseudo_tosses / (n + pseudo_tosses)


def posterior_predictive(heads: int, tails: int, a: float, b: float) -> float:
    """The probability that the next toss is heads, given the tosses so far.

    Use the whole posterior that follows from a Beta(a, b) prior.
    heads and tails are counts, possibly zero; a > 0 and b > 0.
    Robust: the answer must be right when the counts, a or b run into millions.

    >>> result = posterior_predictive(7, 3, 2.0, 2.0)
    >>> round(float(result), 4)
    0.6429
    """
    return (heads + a) / (heads + tails + a + b)


def gaussian_mean_map(x: Array, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """The MAP estimate of a normal's mean mu under a normal prior.

    x is (n,), n >= 1: independent draws from N(mu, noise_var). The prior on mu
    is N(prior_mean, prior_var). noise_var > 0 and prior_var > 0 are variances,
    not standard deviations. Leave x unchanged.

    >>> result = gaussian_mean_map(np.array([2.0, 3.0, 7.0]), 4.0, 1.0, 2.0)
    >>> round(float(result), 4)
    2.8
    """
    precision = len(x) / noise_var + 1 / prior_var
    return float((np.sum(x) / noise_var + prior_mean / prior_var) / precision)
