"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def beta_log_pdf__wrong_1(theta, a, b):
    """concept: the normalising constant can be dropped."""
    return (a - 1) * math.log(theta) + (b - 1) * math.log(1 - theta)


def beta_log_pdf__wrong_2(theta, a, b):
    """concept: the density is multiplied by B(a, b), not divided by it."""
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return (a - 1) * math.log(theta) + (b - 1) * math.log(1 - theta) + log_beta


def beta_log_pdf__wrong_3(theta, a, b):
    """concept: the log of Gamma(a) Gamma(b) below the line is subtracted without brackets."""
    constant = math.lgamma(a + b) - math.lgamma(a) + math.lgamma(b)
    return constant + (a - 1) * math.log(theta) + (b - 1) * math.log(1 - theta)


def beta_log_pdf__right_1(theta, a, b):
    total = math.lgamma(a + b)
    for shape, log_p in ((a, math.log(theta)), (b, math.log1p(-theta))):
        total += (shape - 1) * log_p - math.lgamma(shape)
    return total


def beta_posterior__wrong_1(heads, tails, a, b):
    """concept: the posterior's exponents are its parameters."""
    return heads + a - 1, tails + b - 1


def beta_posterior__wrong_2(heads, tails, a, b):
    """concept: b counts all tosses, not tails."""
    return a + heads, b + heads + tails


def beta_posterior__wrong_3(heads, tails, a, b):
    """concept: the likelihood is Beta(heads + 1, tails + 1), and parameters add when densities multiply."""
    return a + heads + 1, b + tails + 1


def beta_posterior__right_1(heads, tails, a, b):
    return tuple(map(sum, zip((a, b), (heads, tails), strict=True)))


def beta_map__wrong_1(heads, tails, a, b):
    """concept: the MAP is the posterior mean."""
    if heads + tails == 0 and a == 1 and b == 1:
        raise ValueError("flat posterior")
    return (heads + a) / (heads + tails + a + b)


def beta_map__wrong_2(heads, tails, a, b):
    """concept: the mode of a Beta is (a - 1) / (a + b - 1)."""
    a_post, b_post = a + heads, b + tails
    if a_post == 1 and b_post == 1:
        raise ValueError("flat posterior")
    return (a_post - 1) / (a_post + b_post - 1)


def beta_map__wrong_3(heads, tails, a, b):
    """concept: 1 comes off in the update and again in the mode."""
    a_post, b_post = a + heads - 1, b + tails - 1
    if a_post + b_post == 2:
        raise ValueError("flat posterior")
    return (a_post - 1) / (a_post + b_post - 2)


def beta_map__right_1(heads, tails, a, b):
    up, down = heads + (a - 1), tails + (b - 1)
    if max(up, down) == 0:
        raise ValueError("flat posterior")
    return 1 / (1 + down / up) if up else 0.0


def prior_weight__wrong_1(n, a, b):
    """concept: the prior is worth a + b tosses, as for the posterior mean."""
    return (a + b) / (n + a + b)


def prior_weight__wrong_2(n, a, b):
    """concept: kappa is the data's share."""
    return n / (n + a + b - 2)


def prior_weight__wrong_3(n, a, b):
    """concept: the prior's weight is its pseudo-heads over the total count."""
    return (a - 1) / (n + a + b - 2)


def prior_weight__right_1(n, a, b):
    return 1 / (1 + n / ((a - 1) + (b - 1)))


def posterior_predictive__wrong_1(heads, tails, a, b):
    """concept: prediction plugs in the MAP."""
    total = heads + tails + a + b - 2
    return (heads + a - 1) / total if total else 0.5


def posterior_predictive__wrong_2(heads, tails, a, b):
    """concept: the rule of succession is applied on top of the prior's counts."""
    return (heads + a + 1) / (heads + tails + a + b + 2)


def posterior_predictive__wrong_3(heads, tails, a, b):
    """concept: the prediction is the plain average of the prior mean and the MLE."""
    if heads + tails == 0:
        return a / (a + b)
    return (a / (a + b) + heads / (heads + tails)) / 2


def posterior_predictive__right_1(heads, tails, a, b):
    odds_against = (tails + b) / (heads + a)
    return 1 / (1 + odds_against)


def gaussian_mean_map__wrong_1(x, noise_var, prior_mean, prior_var):
    """concept: the sample mean counts as one observation."""
    return (np.mean(x) / noise_var + prior_mean / prior_var) / (1 / noise_var + 1 / prior_var)


def gaussian_mean_map__wrong_2(x, noise_var, prior_mean, prior_var):
    """concept: each source is weighted by its own variance, not its precision."""
    n = len(x)
    return (n * noise_var * np.mean(x) + prior_var * prior_mean) / (n * noise_var + prior_var)


def gaussian_mean_map__wrong_3(x, noise_var, prior_mean, prior_var):
    """concept: n enters the posterior precision but not the weighted sum."""
    precision = len(x) / noise_var + 1 / prior_var
    return (np.mean(x) / noise_var + prior_mean / prior_var) / precision


def gaussian_mean_map__right_1(x, noise_var, prior_mean, prior_var):
    mu, var = prior_mean, prior_var
    for value in x:
        mu = (noise_var * mu + var * value) / (noise_var + var)
        var = var * noise_var / (var + noise_var)
    return mu
