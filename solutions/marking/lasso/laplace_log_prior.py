import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Start with one weight. What must its density be divided by to integrate to 1?",
    "The curve is symmetric about zero, so integrate the positive half and use the symmetry.",
    "The weights are independent, so their log densities add, and each of the d weights brings its own "
    "constant. Take the log on paper, so that no exp is left.",
)


def _exponent(w: Array, scale: float) -> float:
    return -np.abs(w).sum() / scale


def _densities(w: Array, scale: float) -> Array:
    return np.exp(-np.abs(w) / scale) / (2 * scale)


@alternative
def weight_by_weight(w: Array, scale: float) -> float:
    return math.fsum(math.log(1 / (2 * scale)) - abs(weight) / scale for weight in w)


@alternative
def as_a_signed_exponential(w: Array, scale: float) -> float:
    rate = 1 / scale
    return sum(np.log(0.5) + np.log(rate) - rate * np.maximum(w, -w))


@convention
@earns(0.25)
def no_constant(w: Array, scale: float) -> float:
    """You dropped the normalising constant, as is usual since it doesn't move the MAP. The task keeps it."""
    return _exponent(w, scale)


@mistake
def constant_counted_once(w: Array, scale: float) -> float:
    """You counted the normalising constant once. Every weight brings one."""
    return _exponent(w, scale) - np.log(2 * scale)


@mistake
def one_sided_constant(w: Array, scale: float) -> float:
    """Your constant normalises only the positive half of the curve. A weight can have either sign."""
    return _exponent(w, scale) - len(w) * np.log(scale)


@mistake
def one_sided_constant_once(w: Array, scale: float) -> float:
    """Your constant covers only the positive half of the curve, and is counted once instead of once per
    weight.
    """
    return _exponent(w, scale) - np.log(scale)


@mistake
def constant_lacks_scale(w: Array, scale: float) -> float:
    """Your normalising constant does not depend on scale. A wider density has a lower peak."""
    return _exponent(w, scale) - len(w) * np.log(2)


@mistake
def constant_sign(w: Array, scale: float) -> float:
    """Your normalising constant has the wrong sign. The density is divided by the area under its curve."""
    return _exponent(w, scale) + len(w) * np.log(2 * scale)


@mistake
def constant_halved(w: Array, scale: float) -> float:
    """Your normalising constant is halved, as a normal's is. There is no square root in this density."""
    return _exponent(w, scale) - len(w) * np.log(2 * scale) / 2


@mistake
def normal_constant(w: Array, scale: float) -> float:
    """You used a normal's normalising constant. Integrate this curve to find its own."""
    return _exponent(w, scale) - len(w) * np.log(2 * np.pi * scale**2) / 2


@mistake
@earns(0.5)
def constant_brackets(w: Array, scale: float) -> float:
    """Your density's peak rises with scale, when a wider density has a lower peak. Check the brackets in
    your constant.
    """
    return _exponent(w, scale) + len(w) * np.log(scale / 2)


@convention
@earns(0.5)
def scale_as_rate(w: Array, scale: float) -> float:
    """You used scale as a rate, its reciprocal. In the task a larger scale makes the density wider."""
    return reference.laplace_log_prior(w, 1 / scale)


@mistake
def exponent_times_scale(w: Array, scale: float) -> float:
    """You multiplied the sizes of the weights by scale. A larger scale should forgive more, not less."""
    return _exponent(w, 1 / scale) - len(w) * np.log(2 * scale)


@mistake
def exponent_lacks_scale(w: Array, scale: float) -> float:
    """Your exponent does not depend on scale."""
    return _exponent(w, 1.0) - len(w) * np.log(2 * scale)


@mistake
def exponent_halved(w: Array, scale: float) -> float:
    """You halved the exponent, as in a normal density. The Laplace exponent has no half."""
    return _exponent(w, 2 * scale) - len(w) * np.log(2 * scale)


@mistake
def exponent_sign(w: Array, scale: float) -> float:
    """Your density grows with the size of the weights. It should fall away from zero."""
    return -_exponent(w, scale) - len(w) * np.log(2 * scale)


@mistake
def no_absolute_value(w: Array, scale: float) -> float:
    """You summed the weights with their signs, so a negative weight raises your density."""
    return -w.sum() / scale - len(w) * np.log(2 * scale)


@mistake
def absolute_value_of_sum(w: Array, scale: float) -> float:
    """You added the weights before taking the absolute value, so opposite signs cancel."""
    return -abs(w.sum()) / scale - len(w) * np.log(2 * scale)


@mistake
def euclidean_length(w: Array, scale: float) -> float:
    """You used the Euclidean length of w, np.linalg.norm's default. Independent Laplace weights give the
    L1 norm.
    """
    return -np.sqrt(w @ w) / scale - len(w) * np.log(2 * scale)


@mistake
def squared_weights(w: Array, scale: float) -> float:
    """You squared the weights, as a normal prior does. The Laplace prior uses their absolute values."""
    return -(w @ w) / scale - len(w) * np.log(2 * scale)


@convention
@earns(0.5)
def scale_as_deviation(w: Array, scale: float) -> float:
    """You treated scale as the standard deviation. In the task it is the number that divides the exponent."""
    return reference.laplace_log_prior(w, scale / 2**0.5)


@mistake
def scale_squared(w: Array, scale: float) -> float:
    """You squared scale. It divides the exponent as it stands."""
    return reference.laplace_log_prior(w, scale**2)


@convention
@earns(0.5)
def averaged(w: Array, scale: float) -> float:
    """You averaged the log densities. The task asks for the joint density, in which those of independent
    weights add up.
    """
    return reference.laplace_log_prior(w, scale) / len(w)


@convention
@earns(0.5)
def negated(w: Array, scale: float) -> float:
    """This is the negative log prior, the penalty. The task asks for the log density itself."""
    return -reference.laplace_log_prior(w, scale)


@mistake
def not_logged(w: Array, scale: float) -> float:
    """This is the density itself. The exercise asks for its log."""
    return np.exp(reference.laplace_log_prior(w, scale))


@mistake
@earns(0.5)
def not_summed(w: Array, scale: float) -> float:
    """You returned one log density per weight. The joint log density is one number."""
    return -np.abs(w) / scale - np.log(2 * scale)


@corner_mistake
def density_floor(w: Array, scale: float) -> float:
    """You add a small constant to the density before taking its log, so a far weight costs too little.
    Take the log on paper instead.
    """
    return np.log(np.exp(-np.abs(w) / scale) / (2 * scale) + 1e-30).sum()


@corner_mistake
def overwrites_w(w: Array, scale: float) -> float:
    """You took absolute values in place, which changes the caller's array."""
    return reference.laplace_log_prior(np.abs(w, out=w), scale)


@corner_mistake
def product_underflows(w: Array, scale: float) -> float:
    """Your result is infinite where the joint density is tiny but not 0, as when a density, or a product or
    power of densities, leaves the range of a float. Take the log on paper first.
    """
    return np.log(np.prod(_densities(w, scale)))


@corner_mistake
def product_has_no_log(w: Array, scale: float) -> float:
    """Your function fails for many weights or one far weight, where the joint density underflows to 0 and
    has no log. Take the log on paper first.
    """
    return math.log(np.prod(_densities(w, scale)))


@corner_mistake
def density_underflows(w: Array, scale: float) -> float:
    """A weight far beyond the scale gets -inf, as when its density underflows to 0 before you take the log.
    Take the log on paper, where it cancels the exponential.
    """
    return np.log(_densities(w, scale)).sum()


@corner_mistake
def density_has_no_log(w: Array, scale: float) -> float:
    """Your function fails for a weight far beyond the scale, whose density underflows to 0 and has no log.
    Take the log on paper, where it cancels the exponential.
    """
    return sum(map(math.log, _densities(w, scale)))


@corner_mistake
def constant_underflows(w: Array, scale: float) -> float:
    """Thousands of weights get -inf, as when the normalising constant is raised to a power that no float
    can hold. Bring the exponent out in front of the log.
    """
    return np.log((2 * scale) ** -len(w)) + _exponent(w, scale)


@corner_mistake
def constant_has_no_log(w: Array, scale: float) -> float:
    """Your function fails for thousands of weights, as when a power of the normalising constant underflows
    to 0 and has no log. Bring the exponent out in front of the log.
    """
    return math.log((2 * scale) ** -len(w)) + _exponent(w, scale)


@corner_mistake
def constant_overflows(w: Array, scale: float) -> float:
    """Your function overflows for thousands of weights, as a power of the normalising constant does. Bring
    the exponent out in front of the log.
    """
    return _exponent(w, scale) - math.log((2 * scale) ** len(w))


@corner_mistake
def underflow_hidden(w: Array, scale: float) -> float:
    """A weight far beyond the scale costs too little, as when a tiny constant stands in for a density that
    has underflowed. Take the log on paper instead.
    """
    return np.log(_densities(w, scale) + 1e-300).sum()
