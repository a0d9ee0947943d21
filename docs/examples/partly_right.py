"""A synthetic submission with one misconception and one missed corner."""

import math


def beta_log_pdf(theta, a, b):
    area = math.gamma(a) * math.gamma(b) / math.gamma(a + b)
    return math.log(theta ** (a - 1) * (1 - theta) ** (b - 1) / area)


def beta_posterior(heads, tails, a, b):
    return a + heads, b + tails


def beta_map(heads, tails, a, b):
    return (heads + a) / (heads + tails + a + b)


def prior_weight(n, a, b):
    return (a + b - 2) / (n + a + b - 2)


def posterior_predictive(heads, tails, a, b):
    return (heads + a) / (heads + tails + a + b)


def gaussian_mean_map(x, noise_var, prior_mean, prior_var):
    return (sum(x) * prior_var + prior_mean * noise_var) / (len(x) * prior_var + noise_var)
