"""A synthetic submission with a syntax error, an endless loop, a crash and a prompt for input."""

import math
import os

name = input("Your name? ")


def beta_log_pdf(theta, a, b):
    return (a - 1) * math.log(theta) + (b - 1) * math.log(1 - theta) - log_beta(a, b)


def log_beta(a, b):
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def beta_posterior(heads, tails, a, b):
    return (a + heads, b + tails


def beta_map(heads, tails, a, b):
    theta = 0.5
    while theta > 0:
        theta = (theta + 1) / 3
    return theta


def prior_weight(n, a, b):
    os._exit(1)


def posterior_predictive(heads, tails, a, b):
    a, b = beta_posterior(heads, tails, a, b)
    return a / (a + b)


def gaussian_mean_map(x, noise_var, prior_mean, prior_var):
    return (sum(x) * prior_var + prior_mean * noise_var) / (len(x) * prior_var + noise_var)
