"""Priors and MAP."""

import math

import numpy as np

Array = np.ndarray


def beta_posterior(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """The parameters (a, b) of a coin's posterior under a Beta(a, b) prior.

    theta is the probability of heads. heads and tails are counts, possibly
    zero; a > 0 and b > 0.

    >>> beta_posterior(7, 3, 2.0, 2.5)
    (9.0, 5.5)
    """
    return a + heads, b + tails


def beta_map(heads: int, tails: int, a: float, b: float) -> float:
    """The MAP estimate of a coin's theta: the mode of its posterior.

    theta is the probability of heads, and its prior is Beta(a, b).
    heads and tails are counts, possibly zero; a >= 1 and b >= 1.
    Raise ValueError where the posterior is flat: it then has no single mode.

    >>> beta_map(7, 3, 2.0, 2.0)
    0.6667
    """
    raise NotImplementedError
