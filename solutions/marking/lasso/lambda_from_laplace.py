import math

from grader.authoring import alternative, convention, corner_mistake, earns, mistake

POINTS = 2
HINTS = (
    "Multiplying an objective by a positive number, or adding a constant, does not move its minimum.",
    "Write the negative log posterior without its constants, next to the lasso's objective.",
    "Rescale it until its data term is half the mean squared error. What then multiplies the L1 norm?",
)


@alternative
def ratio_of_coefficients(noise_var: float, scale: float, n: int) -> float:
    on_weights, on_errors = 1 / scale, 1 / (2 * noise_var)
    return on_weights / on_errors / (2 * n)


@alternative
def in_logs(noise_var: float, scale: float, n: int) -> float:
    return math.exp(math.log(noise_var) - math.log(scale) - math.log(n))


@convention
def no_n(noise_var: float, scale: float, n: int) -> float:
    """Your answer goes with half the sum of squared errors, so n plays no part in it. The task's lam goes
    with half their mean.
    """
    return noise_var / scale


@convention
@earns(0.5)
def for_the_whole_mean(noise_var: float, scale: float, n: int) -> float:
    """Your lam is twice the right one. It would suit the whole mean squared error, but the task's objective
    halves that.
    """
    return 2 * noise_var / (n * scale)


@convention
def for_the_whole_sum(noise_var: float, scale: float, n: int) -> float:
    """Your answer goes with the plain sum of squared errors. The task's lam goes with half their mean."""
    return 2 * noise_var / scale


@mistake
def half_left_over(noise_var: float, scale: float, n: int) -> float:
    """Your lam is half the right one. The likelihood's half stays in the objective, and the 2 in the
    prior's constant plays no part.
    """
    return noise_var / (2 * n * scale)


@mistake
def half_and_no_n(noise_var: float, scale: float, n: int) -> float:
    """n plays no part in your answer, and a half is left over. lam goes with half the mean squared error."""
    return noise_var / (2 * scale)


@mistake
def times_n(noise_var: float, scale: float, n: int) -> float:
    """You multiplied by n. More data should make the prior count for less."""
    return n * noise_var / scale


@mistake
def swapped(noise_var: float, scale: float, n: int) -> float:
    """You swapped noise_var and scale. A wider prior should mean a weaker penalty."""
    return scale / (n * noise_var)


@mistake
def swapped_without_n(noise_var: float, scale: float, n: int) -> float:
    """noise_var and scale are swapped, and n plays no part. A wider prior should weaken the penalty, and
    lam goes with the mean error.
    """
    return scale / noise_var


@mistake
def upside_down(noise_var: float, scale: float, n: int) -> float:
    """This is the reciprocal of lam. A wider prior, or more data, should mean a weaker penalty."""
    return n * scale / noise_var


@mistake
def scale_as_rate(noise_var: float, scale: float, n: int) -> float:
    """Your lam grows with scale, when a wider prior should mean a weaker penalty. scale is not a rate;
    check your brackets too.
    """
    return noise_var * scale / n


@mistake
def scale_squared(noise_var: float, scale: float, n: int) -> float:
    """You squared scale, as for a normal prior. It divides the Laplace exponent as it stands."""
    return noise_var / (n * scale**2)


@mistake
def variance_of_the_prior(noise_var: float, scale: float, n: int) -> float:
    """You put the Laplace prior's variance into ridge's result. The exponent of this prior holds scale
    itself.
    """
    return noise_var / (2 * n * scale**2)


@convention
@earns(0.25)
def noise_squared(noise_var: float, scale: float, n: int) -> float:
    """You squared noise_var, as if it were a standard deviation. In the task it is a variance."""
    return noise_var**2 / (n * scale)


@mistake
def noise_deviation(noise_var: float, scale: float, n: int) -> float:
    """You used the noise's standard deviation. The exponent of its density holds the variance."""
    return noise_var**0.5 / (n * scale)


@mistake
def noise_ignored(noise_var: float, scale: float, n: int) -> float:
    """The noise plays no part in your answer. Noisier data should make the prior count for more."""
    return 1 / (n * scale)


@mistake
def prior_coefficient(noise_var: float, scale: float, n: int) -> float:
    """This is the L1 norm's coefficient in the negative log prior. Rescale the whole objective until its
    data term matches.
    """
    return 1 / scale


@corner_mistake
def guarded_division(noise_var: float, scale: float, n: int) -> float:
    """You add a small constant to the denominator. It matters for a tiny scale, which is never zero."""
    return noise_var / (n * scale + 1e-12)
