"""A synthetic submission: all right, in a beginner's style and by other routes than the references'."""

import math


def beta_log_pdf(theta, a, b):
    log_area = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return (a - 1) * math.log(theta) + (b - 1) * math.log(1 - theta) - log_area


def beta_posterior(heads, tails, a, b):
    return [a + heads, b + tails]


def beta_map(heads, tails, a, b):
    a, b = beta_posterior(heads, tails, a, b)
    if a == 1 and b == 1:
        raise ValueError("every theta is as likely as any other")
    return (a - 1) / (a + b - 2)


def prior_weight(n, a, b):
    return 1 - n / (n + a + b - 2)


def posterior_predictive(heads, tails, a, b):
    a, b = beta_posterior(heads, tails, a, b)
    return a / (a + b)


def gaussian_mean_map(x, noise_var, prior_mean, prior_var):
    mean, var = prior_mean, prior_var
    for value in x:  # each posterior is the next point's prior
        mean = (noise_var * mean + var * value) / (var + noise_var)
        var = var * noise_var / (var + noise_var)
    return mean
