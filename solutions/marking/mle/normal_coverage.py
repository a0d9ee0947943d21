import math
import statistics

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 2
HINTS = (
    "The probability is the area under the standard normal density from -k to k.",
    "That integral has no elementary form, but math.erf is the same kind of integral. Compare the two "
    "exponents.",
    "Use symmetry to integrate from 0 only, then substitute so that the exponent loses its one half. The "
    "upper limit changes too.",
)


def _cdf(z: float) -> float:
    return statistics.NormalDist().cdf(z)


@alternative
def from_the_cdf(k: float) -> float:
    return _cdf(k) - _cdf(-k)


@alternative
def by_simpson(k: float) -> float:
    z, step = np.linspace(-k, k, 2001, retstep=True)
    density = reference.gaussian_pdf(z, 0.0, 1.0)
    return step / 3 * np.sum(density[:-1:2] + 4 * density[1::2] + density[2::2])


@mistake
def limit_not_rescaled(k: float) -> float:
    """You gave k straight to erf. erf's bell curve is narrower than the standard normal, so the limit must
    be rescaled."""
    return math.erf(k)


@mistake
def limit_halved(k: float) -> float:
    """You halved k for erf. The factor of one half is on the square of z, not on z."""
    return math.erf(k / 2)


@mistake
def limit_scaled_up(k: float) -> float:
    """You rescaled k in the wrong direction. Redo the substitution in the integral."""
    return math.erf(k * math.sqrt(2))


@mistake
def result_rescaled(k: float) -> float:
    """You rescaled erf's result. It is the limit of the integral that the substitution changes."""
    return math.erf(k) / math.sqrt(2)


@mistake
def one_sided(k: float) -> float:
    """This is the probability of Z being below k, which includes the whole lower tail."""
    return _cdf(k)


@mistake
def one_sided_not_rescaled(k: float) -> float:
    """Your probability includes the whole lower tail, and your limit is not rescaled for erf's narrower
    curve."""
    return (1 + math.erf(k)) / 2


@mistake
def half_the_interval(k: float) -> float:
    """This is the area from 0 to k. The interval reaches as far on the other side."""
    return _cdf(k) - 0.5


@mistake
def doubled(k: float) -> float:
    """You doubled an area that already covers both sides of the mean."""
    return 2 * reference.normal_coverage(k)


@mistake
def erf_as_cdf(k: float) -> float:
    """You used erf as if it were the normal's distribution function. It already covers both sides of the
    mean."""
    return 2 * reference.normal_coverage(k) - 1


@mistake
def cdf_doubled(k: float) -> float:
    """You doubled the whole area below k, lower half included. A probability cannot exceed 1."""
    return 2 * _cdf(k)


@mistake
def both_tails(k: float) -> float:
    """This is the probability of landing outside the interval."""
    return 2 * _cdf(-k)


@mistake
def upper_tail(k: float) -> float:
    """This is the probability of landing above k. The task asks for the middle."""
    return _cdf(-k)


@convention
@earns(0.7)
def percentage(k: float) -> float:
    """This is a percentage. The task asks for a probability, between 0 and 1."""
    return 100 * reference.normal_coverage(k)


@mistake
def density_for_area(k: float) -> float:
    """This is the height of the density at k. A probability is an area under it."""
    return statistics.NormalDist().pdf(k)


@mistake
def chebyshev_bound(k: float) -> float:
    """This is Chebyshev's lower bound, which holds for every distribution. A normal has an exact answer."""
    return max(0.0, 1 - 1 / k**2) if k else 0.0


@corner_mistake
def rule_of_thumb(k: float) -> float:
    """For whole k you return the rounded figures of the 68-95-99.7 rule. Compute the exact area."""
    return {1.0: 0.68, 2.0: 0.95, 3.0: 0.997}.get(k, reference.normal_coverage(k))
