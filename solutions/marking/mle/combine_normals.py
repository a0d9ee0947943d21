import math
import statistics

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, mistake, reference

POINTS = 2
HINTS = (
    "Work out what one weight does to one variable's mean and variance. Then add the variables.",
    "Expectation is linear. For the variance, expand the square of the sum's distance from its mean.",
    "Independence removes the cross terms. A weight stretches distances from the mean, and a variance is "
    "made of squared distances.",
)


@alternative
def term_by_term(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    total = statistics.NormalDist(0, 0)
    for weight, mean, var in zip(weights, means, variances, strict=True):
        total += statistics.NormalDist(mean, math.sqrt(var)) * weight
    return total.mean, total.variance


@alternative
def from_the_second_moment(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    mean = np.sum(weights * means)
    second_moments = np.outer(means, means) + np.diag(variances)
    return np.array([mean, weights @ second_moments @ weights - mean**2])


@mistake
def weights_not_squared(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your variance scales with the weights as the mean does, so a negative weight would make it negative."""
    return weights @ means, weights @ variances


@mistake
def absolute_weights(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your variance scales with the size of each weight. That is how a standard deviation scales."""
    return weights @ means, np.abs(weights) @ variances


@mistake
def signs_kept(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """A negative weight lowers your variance. Subtracting an independent variable adds noise too."""
    return weights @ means, (weights * np.abs(weights)) @ variances


@mistake
def variances_unweighted(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """Your variance ignores the weights. Stretching a variable stretches its spread."""
    return weights @ means, variances.sum()


@mistake
def means_unweighted(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your mean ignores the weights."""
    return means.sum(), weights**2 @ variances


@mistake
def weights_ignored(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """This is the plain sum of the variables. You ignore the weights."""
    return means.sum(), variances.sum()


@convention
def deviation_for_variance(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """You returned the standard deviation. The task asks for the variance."""
    return weights @ means, np.sqrt(weights**2 @ variances)


@convention
def variances_squared(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """You squared the variances, as if they were standard deviations. The task gives variances."""
    return weights @ means, weights**2 @ variances**2


@mistake
def wrong_factor_squared(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """You squared the variances instead of the weights."""
    return weights @ means, weights @ variances**2


@mistake
def deviations_for_variances(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """You combined the standard deviations where the variances belong."""
    return weights @ means, weights**2 @ np.sqrt(variances)


@mistake
def deviations_added(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """You added the weighted standard deviations, then squared. That holds for variables that move
    together, not independent ones."""
    return weights @ means, (weights @ np.sqrt(variances)) ** 2


@mistake
def absolute_deviations_added(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """You added the terms' standard deviations, then squared. For independent variables it is the
    variances that add."""
    return weights @ means, (np.abs(weights) @ np.sqrt(variances)) ** 2


@mistake
def weighted_deviations(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your second value is a weighted sum of standard deviations. For independent variables it is the
    variances that add."""
    return weights @ means, weights @ np.sqrt(variances)


@mistake
def square_of_the_sum(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """You squared the whole weighted sum of the variances. Work out each term's variance before you add."""
    return weights @ means, (weights @ variances) ** 2


@mistake
def weights_summed_first(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """You scaled the total variance by the square of the total weight. Each variable has its own weight."""
    return weights @ means, weights.sum() ** 2 * variances.sum()


@mistake
def mean_weights_squared(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """You squared the weights in the mean too. Expectation is linear."""
    return weights**2 @ means, weights**2 @ variances


@mistake
def mean_weights_absolute(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[float, float]:
    """Your mean drops the signs of the weights. A negative weight subtracts its variable."""
    return np.abs(weights) @ means, weights**2 @ variances


@mistake
def weights_normalised(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """You scaled the weights to add up to 1. The task is a weighted sum, not a weighted average."""
    return reference.combine_normals(weights / weights.sum(), means, variances)


@mistake
def mean_normalised(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your mean is a weighted average. The task is a weighted sum, whatever the weights add up to."""
    return weights @ means / weights.sum(), weights**2 @ variances


@mistake
def terms_averaged(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """You averaged over the terms. The task is their sum."""
    return np.mean(weights * means), np.mean(weights**2 * variances)


@mistake
def variance_averaged(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your variance is averaged over the terms. The variances of independent terms add up."""
    return weights @ means, np.mean(weights**2 * variances)


@mistake
def mixture(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """This is the variance of a mixture, which picks one of the variables at random. The task adds them
    all."""
    return weights @ means, weights @ (variances + means**2) - (weights @ means) ** 2


@mistake
def result_swapped(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your pair is in the wrong order. The mean comes first."""
    return weights**2 @ variances, weights @ means


@mistake
def not_summed(
    weights: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """These are the means and variances of the separate terms. The task asks for those of their sum."""
    return weights * means, weights**2 * variances


@corner_mistake
def changes_weights(weights: np.ndarray, means: np.ndarray, variances: np.ndarray) -> tuple[float, float]:
    """Your answer is right, but you changed the caller's weights. An operator such as **= works in place."""
    mean = weights @ means
    weights **= 2
    return mean, weights @ variances
