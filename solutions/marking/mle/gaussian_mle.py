import statistics

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, mistake

POINTS = 3
HINTS = (
    "At the peak, both partial derivatives of the log-likelihood are zero.",
    "Solve for the mean first: the variance drops out. Then differentiate with respect to var as one symbol.",
    "Put the fitted mean into the second equation and solve it as it stands, with no correction for bias. "
    "In code, centre before you square.",
)


@alternative
def by_welford(x: np.ndarray) -> tuple[float, float]:
    mean = squares = 0.0
    for count, value in enumerate(x, start=1):
        step = value - mean
        mean += step / count
        squares += step * (value - mean)
    return mean, squares / len(x)


@alternative
def in_exact_arithmetic(x: np.ndarray) -> list[float]:
    values = x.tolist()
    return [statistics.mean(values), statistics.pvariance(values)]


@alternative
def from_shifted_moments(x: np.ndarray) -> tuple[float, float]:
    shifted = x - x[0]
    return x[0] + shifted.mean(), np.mean(shifted**2) - shifted.mean() ** 2


@convention
def unbiased_variance(x: np.ndarray) -> tuple[float, float]:
    """You divided by n - 1, which gives the unbiased estimate. The task asks for the variance at which the
    likelihood peaks.
    """
    return x.mean(), np.sum((x - x.mean()) ** 2) / (len(x) - 1)


@convention
def deviation_for_variance(x: np.ndarray) -> tuple[float, float]:
    """You returned the standard deviation. The task asks for the variance."""
    return x.mean(), x.std()


@convention
def corrected_deviation(x: np.ndarray) -> tuple[float, float]:
    """You returned a standard deviation, and divided by n - 1. The task asks for the variance at the
    likelihood's peak."""
    return x.mean(), np.sqrt(np.sum((x - x.mean()) ** 2) / (len(x) - 1))


@mistake
def divided_by_n_plus_one(x: np.ndarray) -> tuple[float, float]:
    """You divided by n + 1. That has the least mean squared error; the likelihood peaks somewhere else."""
    return x.mean(), x.var() * len(x) / (len(x) + 1)


@mistake
def squares_not_averaged(x: np.ndarray) -> tuple[float, float]:
    """Your variance is a total over the points, so it grows with the size of the sample."""
    return x.mean(), x.var() * len(x)


@mistake
def variance_of_the_mean(x: np.ndarray) -> tuple[float, float]:
    """This is the variance of the sample's mean. The task asks for that of a single draw."""
    return x.mean(), x.var() / len(x)


@mistake
def variance_halved(x: np.ndarray) -> tuple[float, float]:
    """Your variance is half of the right one. Both terms of its derivative carry a factor of one half."""
    return x.mean(), x.var() / 2


@mistake
def variance_squared(x: np.ndarray) -> tuple[float, float]:
    """You squared the variance, which is a square already."""
    return x.mean(), x.var() ** 2


@mistake
def not_centred(x: np.ndarray) -> tuple[float, float]:
    """Your variance measures spread around 0. It should measure it around the fitted mean."""
    return x.mean(), np.mean(x**2)


@mistake
def mean_not_squared(x: np.ndarray) -> tuple[float, float]:
    """You took the mean itself off the mean square. Their units don't match: check what gets squared."""
    return x.mean(), np.mean(x**2) - x.mean()


@mistake
def moments_reversed(x: np.ndarray) -> tuple[float, float]:
    """Your variance has the wrong sign. A variance is never negative."""
    return x.mean(), -x.var()


@mistake
def absolute_deviations(x: np.ndarray) -> tuple[float, float]:
    """You averaged absolute distances from the mean. A normal's likelihood depends on their squares."""
    return x.mean(), np.mean(np.abs(x - x.mean()))


@mistake
def deviations_cancel(x: np.ndarray) -> tuple[float, float]:
    """Your variance is always 0. Distances from the mean cancel unless each is squared before they are
    added."""
    return x.mean(), 0.0


@mistake
def result_swapped(x: np.ndarray) -> tuple[float, float]:
    """Your pair is in the wrong order. The mean comes first."""
    return x.var(), x.mean()


@mistake
def median_for_mean(x: np.ndarray) -> tuple[float, float]:
    """Your centre is the median. That fits a Laplace distribution; a normal's likelihood peaks elsewhere."""
    return float(np.median(x)), x.var()


@mistake
def centred_on_the_median(x: np.ndarray) -> tuple[float, float]:
    """You fitted around the median. That suits a Laplace distribution; a normal's likelihood peaks
    elsewhere."""
    return float(np.median(x)), np.mean((x - np.median(x)) ** 2)


@mistake
def sum_for_mean(x: np.ndarray) -> tuple[float, float]:
    """Your mean is the total of the points, so it grows with the size of the sample."""
    return x.sum(), x.var()


@corner_mistake
def cancellation(x: np.ndarray) -> tuple[float, float]:
    """Your variance loses its digits when the data lie far from 0, as when two huge, nearly equal numbers
    are subtracted. Centre the data before you square."""
    return x.mean(), np.mean(x**2) - x.mean() ** 2


@corner_mistake
def variance_floored(x: np.ndarray) -> tuple[float, float]:
    """You keep the variance above a small constant. Equal points have a variance of 0, and tiny data a
    tiny one."""
    return x.mean(), max(x.var(), 1e-9)


@corner_mistake
def changes_x(x: np.ndarray) -> tuple[float, float]:
    """Your fit is right, but you changed the caller's x. An operator such as -= works in place."""
    mean = x.mean()
    x -= mean
    return mean, np.mean(x**2)
