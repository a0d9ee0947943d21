import math

from grader.authoring import alternative, convention, corner_mistake, earns, mistake

POINTS = 2
HINTS = (
    "Multiplying an objective by a positive number, or adding a constant, does not move its minimum.",
    "Write the negative log joint without its constants, next to the ridge objective.",
    "Rescale the negative log joint until its data term is the mean squared error. What then multiplies "
    "the squared length of w?",
)


@alternative
def ratio_of_coefficients(noise_var: float, prior_var: float, n: int) -> float:
    on_weights, on_errors = 1 / (2 * prior_var), 1 / (2 * noise_var)
    return on_weights / on_errors / n


@alternative
def in_logs(noise_var: float, prior_var: float, n: int) -> float:
    return math.exp(math.log(noise_var) - math.log(prior_var) - math.log(n))


@convention
def alpha_for_lam(noise_var: float, prior_var: float, n: int) -> float:
    """This is alpha, which goes with the sum of squared errors. The task's lam goes with their mean."""
    return noise_var / prior_var


@mistake
def times_n(noise_var: float, prior_var: float, n: int) -> float:
    """You converted between alpha and lam the wrong way. More data should make the prior count for less."""
    return n * noise_var / prior_var


@mistake
def variances_swapped(noise_var: float, prior_var: float, n: int) -> float:
    """You swapped the two variances. A wider prior should mean a weaker penalty."""
    return prior_var / (n * noise_var)


@mistake
def upside_down(noise_var: float, prior_var: float, n: int) -> float:
    """This is the reciprocal of lam. A wider prior, or more data, should mean a weaker penalty."""
    return n * prior_var / noise_var


@mistake
def swapped_without_n(noise_var: float, prior_var: float, n: int) -> float:
    """Your variances are swapped, and n plays no part. A wider prior should weaken the penalty, and lam
    goes with the mean error.
    """
    return prior_var / noise_var


@convention
@earns(0.5)
def half_left_over(noise_var: float, prior_var: float, n: int) -> float:
    """Your lam is half the right one, which would suit a data term with 1/(2n). The task's has no half, so
    the halves of the likelihood and the prior cancel.
    """
    return noise_var / (2 * n * prior_var)


@convention
@earns(0.5)
def two_left_over(noise_var: float, prior_var: float, n: int) -> float:
    """Your lam is twice the right one, which would suit a halved penalty. The task's has no half, so the
    halves of the likelihood and the prior cancel.
    """
    return 2 * noise_var / (n * prior_var)


@convention
def half_alpha(noise_var: float, prior_var: float, n: int) -> float:
    """Your answer goes with half the sum of squared errors. The task's lam goes with their mean, with no
    half.
    """
    return noise_var / (2 * prior_var)


@mistake
def twice_alpha(noise_var: float, prior_var: float, n: int) -> float:
    """n plays no part in your answer, and a 2 is left over. lam goes with the mean error, and the two
    halves cancel.
    """
    return 2 * noise_var / prior_var


@convention
@earns(0.25)
def variances_squared(noise_var: float, prior_var: float, n: int) -> float:
    """You squared the variances, as if they were standard deviations. The task gives variances."""
    return noise_var**2 / (n * prior_var**2)


@mistake
def squared_without_n(noise_var: float, prior_var: float, n: int) -> float:
    """You squared the variances as if they were standard deviations, and n plays no part. lam goes with
    the mean error.
    """
    return (noise_var / prior_var) ** 2


@mistake
def deviations(noise_var: float, prior_var: float, n: int) -> float:
    """You compared standard deviations. The exponents of the densities hold variances."""
    return (noise_var / prior_var) ** 0.5 / n


@mistake
def noise_squared(noise_var: float, prior_var: float, n: int) -> float:
    """You squared noise_var. It is already a variance."""
    return noise_var**2 / (n * prior_var)


@mistake
def prior_squared(noise_var: float, prior_var: float, n: int) -> float:
    """You squared prior_var. It is already a variance."""
    return noise_var / (n * prior_var**2)


@mistake
def noise_ignored(noise_var: float, prior_var: float, n: int) -> float:
    """The noise plays no part in your answer. Noisier data should make the prior count for more."""
    return 1 / (n * prior_var)


@mistake
def prior_coefficient(noise_var: float, prior_var: float, n: int) -> float:
    """This is the weights' coefficient in the negative log prior. Rescale the whole objective until its
    data term is the mean squared error.
    """
    return 1 / (2 * prior_var)


@mistake
def prior_precision(noise_var: float, prior_var: float, n: int) -> float:
    """This is the prior's precision alone. The noise and the number of samples matter too."""
    return 1 / prior_var


@mistake
def variances_multiplied(noise_var: float, prior_var: float, n: int) -> float:
    """Your lam grows with prior_var, when a wider prior should mean a weaker penalty. Check your
    brackets.
    """
    return noise_var / n * prior_var


@mistake
def n_minus_one(noise_var: float, prior_var: float, n: int) -> float:
    """You used n - 1. The objective takes a plain mean over the n samples."""
    return noise_var / ((n - 1) * prior_var)


@corner_mistake
def guarded_division(noise_var: float, prior_var: float, n: int) -> float:
    """You add a small constant to the denominator. It matters for a tiny prior_var, which is never zero."""
    return noise_var / (n * prior_var + 1e-12)
