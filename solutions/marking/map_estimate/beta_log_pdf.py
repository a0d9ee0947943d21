import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 3
HINTS = (
    "The density is a product of three factors, so its log is a sum of three terms.",
    "Take the log of each factor before you combine them. The normaliser is made of three gamma functions.",
    "The gamma function overflows near 172, but math.lgamma gives its log directly, at any size.",
)


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def _log_kernel(theta: float, a: float, b: float) -> float:
    return (a - 1) * math.log(theta) + (b - 1) * math.log(1 - theta)


@alternative
def from_log_odds(theta: float, a: float, b: float) -> float:
    log_odds = np.log(theta / (1 - theta))
    return (a - 1) * log_odds + (a + b - 2) * np.log(1 - theta) - _log_beta(a, b)


@alternative
def by_stirling_series(theta: float, a: float, b: float) -> float:
    def log_gamma(z: float) -> float:
        shift = 0.0
        while z < 20:
            shift, z = shift + math.log(z), z + 1
        series = 1 / (12 * z) - 1 / (360 * z**3) + 1 / (1260 * z**5)
        return (z - 0.5) * math.log(z) - z + math.log(2 * math.pi) / 2 + series - shift

    return _log_kernel(theta, a, b) + log_gamma(a + b) - log_gamma(a) - log_gamma(b)


@convention
@earns(0.25)
def unnormalised(theta: float, a: float, b: float) -> float:
    """You left out the normalising constant, as is usual when only the peak matters. The task asks for a
    density whose area is 1.
    """
    return _log_kernel(theta, a, b)


@mistake
def normaliser_inverted(theta: float, a: float, b: float) -> float:
    """Your normalising constant is upside down: you multiplied by the area instead of dividing by it."""
    return _log_kernel(theta, a, b) + _log_beta(a, b)


@mistake
def density_not_log(theta: float, a: float, b: float) -> float:
    """This is the density itself. The task asks for its log."""
    return float(np.exp(reference.beta_log_pdf(theta, a, b)))


@mistake
def unnormalised_density(theta: float, a: float, b: float) -> float:
    """This is the density's bare shape: it is not normalised, and you have not taken its log."""
    return theta ** (a - 1) * (1 - theta) ** (b - 1)


@mistake
def exponents_too_large(theta: float, a: float, b: float) -> float:
    """Both of your exponents are one too large. Beta(1, 1) must come out flat."""
    return _log_kernel(theta, a + 1, b + 1) - _log_beta(a, b)


@mistake
def first_exponent_too_large(theta: float, a: float, b: float) -> float:
    """The exponent of theta is one too large. Beta(1, 1) must come out flat."""
    return _log_kernel(theta, a + 1, b) - _log_beta(a, b)


@mistake
def second_exponent_too_large(theta: float, a: float, b: float) -> float:
    """The exponent of 1 - theta is one too large. Beta(1, 1) must come out flat."""
    return _log_kernel(theta, a, b + 1) - _log_beta(a, b)


@convention
@earns(0.25)
def parameters_as_counts(theta: float, a: float, b: float) -> float:
    """You treated a and b as counts of heads and tails, so your Beta's parameters are each one larger. In the
    task, Beta(1, 1) is flat.
    """
    return reference.beta_log_pdf(theta, a + 1, b + 1)


@mistake
def coin_log_likelihood(theta: float, a: float, b: float) -> float:
    """This is the log-likelihood of a heads and b tails. A Beta density has other exponents, and a
    normalising constant."""
    return _log_kernel(theta, a + 1, b + 1)


@mistake
def parameters_swapped(theta: float, a: float, b: float) -> float:
    """You swapped a and b. A larger a should move the density towards theta = 1."""
    return _log_kernel(theta, b, a) - _log_beta(a, b)


@mistake
def normaliser_not_logged(theta: float, a: float, b: float) -> float:
    """You subtracted the normalising constant itself. On the log scale it needs a log too."""
    return _log_kernel(theta, a, b) - math.exp(_log_beta(a, b))


@mistake
def coefficient_not_logged(theta: float, a: float, b: float) -> float:
    """You added the density's constant factor as it is. On the log scale it needs a log too."""
    return _log_kernel(theta, a, b) + float(np.exp(-_log_beta(a, b)))


@mistake
def gamma_for_log_gamma(theta: float, a: float, b: float) -> float:
    """You added and subtracted gamma functions where their logs belong."""
    return _log_kernel(theta, a, b) + math.gamma(a + b) - math.gamma(a) - math.gamma(b)


@mistake
def divided_by_log_normaliser(theta: float, a: float, b: float) -> float:
    """You divided by the log of the normaliser. A log turns a division into a subtraction."""
    return _log_kernel(theta, a, b) / _log_beta(a, b)


@mistake
def logs_of_gammas_multiplied(theta: float, a: float, b: float) -> float:
    """You multiplied and divided the logs of the gamma functions. A log turns products into sums."""
    return _log_kernel(theta, a, b) - math.lgamma(a) * math.lgamma(b) / math.lgamma(a + b)


@mistake
def gamma_as_factorial(theta: float, a: float, b: float) -> float:
    """Your gamma functions are shifted up by one: the gamma function of k is not k factorial."""
    return _log_kernel(theta, a, b) + math.lgamma(a + b + 1) - math.lgamma(a + 1) - math.lgamma(b + 1)


@mistake
def gamma_shifted_down(theta: float, a: float, b: float) -> float:
    """Your gamma functions are shifted down by one. The shift belongs to factorials; the gamma function
    has it built in."""
    return _log_kernel(theta, a, b) + math.lgamma(a + b - 1) - math.lgamma(a - 1) - math.lgamma(b - 1)


@mistake
def binomial_normaliser(theta: float, a: float, b: float) -> float:
    """Your constant is a binomial coefficient. That normalises over the count of heads, but this density
    is over theta."""
    return _log_kernel(theta, a, b) + math.lgamma(a + b - 1) - math.lgamma(a) - math.lgamma(b)


@mistake
def joint_gamma_missing(theta: float, a: float, b: float) -> float:
    """Your normaliser lacks the gamma function that involves both parameters."""
    return _log_kernel(theta, a, b) - math.lgamma(a) - math.lgamma(b)


@mistake
def joint_gamma_wrong_sign(theta: float, a: float, b: float) -> float:
    """The gamma function that involves both parameters is on the wrong side of your normaliser's fraction."""
    return _log_kernel(theta, a, b) - math.lgamma(a) - math.lgamma(b) - math.lgamma(a + b)


@mistake
@earns(0.5)
def gamma_of_b_wrong_sign(theta: float, a: float, b: float) -> float:
    """The gamma function of b has the wrong sign. Check the brackets: the normaliser treats a and b alike."""
    return reference.beta_log_pdf(theta, a, b) + 2 * math.lgamma(b)


@mistake
def whole_parameters_only(theta: float, a: float, b: float) -> float:
    """Your normaliser rounds a and b down to whole numbers. The gamma function extends the factorial to
    all the rest."""
    return _log_kernel(theta, a, b) - _log_beta(int(a), int(b))


@mistake
def theta_in_both_factors(theta: float, a: float, b: float) -> float:
    """You used theta in both factors. The one that goes with b is the probability of tails."""
    return (a + b - 2) * math.log(theta) - _log_beta(a, b)


@convention
@earns(0.5)
def base_ten_log(theta: float, a: float, b: float) -> float:
    """You used base-10 logs. Logs in this course are natural."""
    return reference.beta_log_pdf(theta, a, b) / math.log(10)


@corner_mistake
def gamma_overflows(theta: float, a: float, b: float) -> float:
    """The gamma function overflows for large a or b, long before its log would. Stay on the log scale
    throughout."""
    return _log_kernel(theta, a, b) - math.log(math.gamma(a) * math.gamma(b) / math.gamma(a + b))


@corner_mistake
def powers_underflow(theta: float, a: float, b: float) -> float:
    """For large a or b the powers underflow to 0 before you take their log. Take the log of each factor
    first."""
    return float(np.log(theta ** (a - 1) * (1 - theta) ** (b - 1))) - _log_beta(a, b)


@corner_mistake
def powers_have_no_log(theta: float, a: float, b: float) -> float:
    """Your function fails for large a or b, where the powers underflow to 0 and have no log. Take the log
    of each factor first."""
    return math.log(theta ** (a - 1) * (1 - theta) ** (b - 1)) - _log_beta(a, b)


@corner_mistake
def area_underflows(theta: float, a: float, b: float) -> float:
    """For large a and b your result is infinite, as when the normalising constant underflows to 0 before
    you take its log. Stay on the log scale throughout."""
    return _log_kernel(theta, a, b) - float(np.log(np.exp(_log_beta(a, b))))


@corner_mistake
def density_underflows(theta: float, a: float, b: float) -> float:
    """Far from the peak of a narrow Beta, the density underflows to 0 before you take its log. Stay on the
    log scale throughout."""
    return float(np.log(np.exp(reference.beta_log_pdf(theta, a, b))))


@corner_mistake
def theta_clipped(theta: float, a: float, b: float) -> float:
    """You keep theta away from 0 and 1, which changes the answer close to them. No guard is needed here."""
    return reference.beta_log_pdf(min(max(theta, 1e-12), 1 - 1e-12), a, b)


@mistake
def factorials(theta: float, a: float, b: float) -> float:
    """Your normalising constant rounds a and b down, as factorials do. They need not be whole numbers."""
    log_area = math.lgamma(max(int(a), 1)) + math.lgamma(max(int(b), 1)) - math.lgamma(max(int(a + b), 1))
    return (a - 1) * math.log(theta) + (b - 1) * math.log(1 - theta) - log_area
