import math
import statistics

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 2
HINTS = (
    "Start from the standard bell curve, and measure x in standard deviations from the mean.",
    "Stretching the curve sideways multiplies its area, so its height has to shrink by the same factor.",
    "You are given the variance. The exponent needs it as it is, but the stretch is its square root.",
)


def _bell(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    return np.exp(-((x - mean) ** 2) / (2 * var))


def _area(var: float) -> float:
    return math.sqrt(2 * math.pi * var)


@alternative
def point_by_point(x: np.ndarray, mean: float, var: float) -> list[float]:
    return [statistics.NormalDist(mean, math.sqrt(var)).pdf(value) for value in x]


@alternative
def from_the_log_density(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    z = (x - mean) / np.sqrt(var)
    return np.exp(-0.5 * (z * z + np.log(2 * np.pi) + np.log(var)))


@convention
@earns(0.25)
def var_as_deviation(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """You treated var as a standard deviation, as NumPy and R do with their second parameter. In the task it
    is the variance.
    """
    return reference.gaussian_pdf(x, mean, var**2)


@mistake
def deviation_as_var(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """You used the standard deviation wherever the variance belongs."""
    return reference.gaussian_pdf(x, mean, var**0.5)


@mistake
def var_squared_in_exponent(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent squares var, which is a square already."""
    return _bell(x, mean, var**2) / _area(var)


@mistake
def deviation_in_exponent(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent divides a squared distance by the standard deviation. Their units don't match."""
    return _bell(x, mean, var**0.5) / _area(var)


@mistake
def var_outside_the_root(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your height shrinks with the variance. It should shrink with the curve's width, the standard
    deviation."""
    return _bell(x, mean, var) / _area(var**2)


@mistake
def deviation_under_the_root(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your normalising constant has the standard deviation under the root, where the variance belongs."""
    return _bell(x, mean, var) / _area(var**0.5)


@mistake
def root_missing(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your normalising constant lacks its square root, so the area is not 1."""
    return _bell(x, mean, var) / _area(var) ** 2


@mistake
def unnormalised(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """You left out the normalising constant, so the area under your curve is not 1."""
    return _bell(x, mean, var)


@mistake
def width_not_normalised(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your normalising constant ignores var. A wider curve has to be lower, to keep an area of 1."""
    return _bell(x, mean, var) / _area(1)


@mistake
def two_pi_missing(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your normalising constant lacks the area of the standard bell curve, the part with pi in it."""
    return _bell(x, mean, var) / var**0.5


@mistake
@earns(0.5)
def two_missing_in_constant(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your normalising constant has lost a factor of 2 under its root, so the area is too large."""
    return _bell(x, mean, var) / _area(var / 2)


@mistake
def multiplied_by_constant(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """You multiplied by the curve's area instead of dividing by it."""
    return _bell(x, mean, var) * _area(var)


@mistake
@earns(0.5)
def multiplied_by_deviation(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your height grows with the standard deviation. A wider curve has to be lower: check your brackets."""
    return _bell(x, mean, var) / _area(1 / var)


@mistake
def half_missing(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent lacks its factor of one half, so the curve is too narrow."""
    return _bell(x, mean, var / 2) / _area(var)


@mistake
def half_twice(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent has its factor of one half twice, so the curve is too wide."""
    return _bell(x, mean, 2 * var) / _area(var)


@mistake
def exponent_positive(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent is positive, so the curve grows away from the mean instead of falling."""
    return _bell(x, mean, -var) / _area(var)


@mistake
@earns(0.5)
def exponent_times_var(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent is multiplied by var instead of divided by it. Check your brackets."""
    return _bell(x, mean, 1 / var) / _area(var)


@mistake
def var_missing_in_exponent(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent ignores var, so the curve has the same width for every variance."""
    return _bell(x, mean, 1) / _area(var)


@mistake
def distance_not_squared(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent does not square the distance from the mean, so the curve is not a bell."""
    return np.exp(-(x - mean) / (2 * var)) / _area(var)


@mistake
def absolute_distance(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your exponent uses the absolute distance from the mean. A normal uses its square."""
    return np.exp(-np.abs(x - mean) / (2 * var)) / _area(var)


@mistake
def mean_ignored(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your curve is centred on 0, whatever the mean."""
    return reference.gaussian_pdf(x, 0.0, var)


@mistake
def mean_added(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your curve is centred on minus the mean."""
    return reference.gaussian_pdf(x, -mean, var)


@mistake
def upside_down(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """This is one over the density. Check your brackets: the curve should fall away from the mean."""
    return 1 / reference.gaussian_pdf(x, mean, var)


@mistake
def log_density(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """This is the log of the density. The task asks for the density itself."""
    return -((x - mean) ** 2) / (2 * var) - math.log(_area(var))


@mistake
def joint_density(x: np.ndarray, mean: float, var: float) -> float:
    """You multiplied the densities together. The task asks for one per point."""
    return float(np.prod(reference.gaussian_pdf(x, mean, var)))


@mistake
def densities_summed(x: np.ndarray, mean: float, var: float) -> float:
    """You added the densities up. The task asks for one per point."""
    return float(np.sum(reference.gaussian_pdf(x, mean, var)))


@mistake
def normalised_over_the_points(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """You scaled the values to add up to 1. It is the area under the whole curve that is 1."""
    return _bell(x, mean, var) / _bell(x, mean, var).sum()


@corner_mistake
def capped_at_one(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """You cap the density at 1. A density is not a probability, and a narrow one is taller than that."""
    return np.minimum(reference.gaussian_pdf(x, mean, var), 1)


@corner_mistake
def var_padded(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """You add a small constant to var, which changes the answer when var is tiny. It is never 0."""
    return reference.gaussian_pdf(x, mean, var + 1e-12)


@corner_mistake
def changes_x(x: np.ndarray, mean: float, var: float) -> np.ndarray:
    """Your densities are right, but you changed the caller's x. An operator such as -= works in place."""
    x -= mean
    return reference.gaussian_pdf(x, 0.0, var)
