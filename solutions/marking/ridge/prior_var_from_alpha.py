import math

from grader.authoring import alternative, convention, corner_mistake, earns, mistake

POINTS = 1
HINTS = (
    "alpha goes with the sum of squared errors. Does the number of samples matter?",
    "Rescale the negative log joint until its data term is that sum.",
    "What then multiplies the squared length of w is alpha. Solve that equation for the prior's variance.",
)


@alternative
def through_the_precision(noise_var: float, alpha: float) -> float:
    precision = alpha / noise_var
    return precision**-1


@alternative
def in_logs(noise_var: float, alpha: float) -> float:
    return math.exp(math.log(noise_var) - math.log(alpha))


@mistake
def upside_down(noise_var: float, alpha: float) -> float:
    """This is the prior's precision, the reciprocal of its variance. A stronger penalty should mean a
    narrower prior.
    """
    return alpha / noise_var


@mistake
def multiplied(noise_var: float, alpha: float) -> float:
    """Your prior widens as alpha grows. A stronger penalty should mean a narrower prior."""
    return noise_var * alpha


@mistake
def noise_ignored(noise_var: float, alpha: float) -> float:
    """The noise plays no part in your answer. That is right only when its variance is 1."""
    return 1 / alpha


@mistake
def noise_ignored_and_halved(noise_var: float, alpha: float) -> float:
    """You matched alpha to the log prior alone. The log-likelihood has a coefficient too, which holds the
    noise.
    """
    return 1 / (2 * alpha)


@mistake
def noise_inverted(noise_var: float, alpha: float) -> float:
    """Your prior narrows as the noise grows. At a fixed alpha the two variances keep a fixed ratio."""
    return 1 / (noise_var * alpha)


@convention
@earns(0.5)
def half_left_over(noise_var: float, alpha: float) -> float:
    """Your variance is half the right one, as if alpha went with half the sum of squared errors. In the task
    it goes with the whole sum.
    """
    return noise_var / (2 * alpha)


@convention
@earns(0.5)
def two_left_over(noise_var: float, alpha: float) -> float:
    """Your variance is twice the right one, as if the penalty carried a half. In the task neither
    term does.
    """
    return 2 * noise_var / alpha


@convention
@earns(0.5)
def deviation(noise_var: float, alpha: float) -> float:
    """This is the prior's standard deviation. The task asks for its variance."""
    return (noise_var / alpha) ** 0.5


@mistake
def squared(noise_var: float, alpha: float) -> float:
    """You squared the result. It was already a variance."""
    return (noise_var / alpha) ** 2


@convention
@earns(0.25)
def noise_squared(noise_var: float, alpha: float) -> float:
    """You squared noise_var, as if it were a standard deviation. In the task it is a variance."""
    return noise_var**2 / alpha


@mistake
def noise_deviation(noise_var: float, alpha: float) -> float:
    """You used the noise's standard deviation. The exponent of its density holds the variance."""
    return noise_var**0.5 / alpha


@mistake
def alpha_squared(noise_var: float, alpha: float) -> float:
    """You squared alpha. It multiplies the squared length of w as it stands."""
    return noise_var / alpha**2


@mistake
def divided_by_thirty_samples(noise_var: float, alpha: float) -> float:
    """You divided by the 30 samples of the experiment, which treats alpha as lam. alpha goes with the
    sum, so n plays no part.
    """
    return noise_var / (30 * alpha)


@corner_mistake
def guarded_division(noise_var: float, alpha: float) -> float:
    """You add a small constant to alpha. It matters for a tiny alpha, which is never zero."""
    return noise_var / (alpha + 1e-12)
