import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 1
HINTS = (
    "Differentiate the log-likelihood, one term at a time. The counts are constants.",
    "The derivative of log(u) is the derivative of u, divided by u.",
    "In the term for tails, what is inside the log falls as theta rises. The chain rule has to show that.",
)


def _slope_over_likelihood(theta: float, heads: int, tails: int) -> float:
    slope = heads * theta ** (heads - 1) * (1 - theta) ** tails
    slope -= tails * theta**heads * (1 - theta) ** (tails - 1)
    return slope / (theta**heads * (1 - theta) ** tails)


@alternative
def over_one_denominator(theta: float, heads: int, tails: int) -> float:
    return (heads - (heads + tails) * theta) / (theta * (1 - theta))


@alternative
def toss_by_toss(theta: float, heads: int, tails: int) -> float:
    return np.repeat([1 / theta, -1 / (1 - theta)], [heads, tails]).sum()


@mistake
def chain_rule_sign(theta: float, heads: int, tails: int) -> float:
    """The term for tails has the wrong sign. Raising theta makes tails less likely: apply the chain rule."""
    return heads / theta + tails / (1 - theta)


@convention
@earns(0.5)
def negated(theta: float, heads: int, tails: int) -> float:
    """This is the slope of the negative log-likelihood. The task asks for that of the log-likelihood, which
    is positive where raising theta helps.
    """
    return -reference.bernoulli_score(theta, heads, tails)


@mistake
def counts_swapped(theta: float, heads: int, tails: int) -> float:
    """You swapped heads and tails. theta is the probability of heads."""
    return reference.bernoulli_score(theta, tails, heads)


@mistake
def denominators_swapped(theta: float, heads: int, tails: int) -> float:
    """Each count is divided by the other side's probability."""
    return heads / (1 - theta) - tails / theta


@mistake
def tails_ignored(theta: float, heads: int, tails: int) -> float:
    """You left out the term for tails, so your log-likelihood would rise for ever."""
    return heads / theta


@mistake
def heads_ignored(theta: float, heads: int, tails: int) -> float:
    """You left out the term for heads, so your log-likelihood would only fall."""
    return -tails / (1 - theta)


@convention
@earns(0.5)
def mean_for_sum(theta: float, heads: int, tails: int) -> float:
    """This is the average score per toss. The task's log-likelihood is a total, and so is its slope."""
    return reference.bernoulli_score(theta, heads, tails) / max(heads + tails, 1)


@mistake
def slope_of_the_likelihood(theta: float, heads: int, tails: int) -> float:
    """This is the slope of the likelihood. The score is the slope of its log."""
    return reference.bernoulli_score(theta, heads, tails) * theta**heads * (1 - theta) ** tails


@mistake
def not_differentiated(theta: float, heads: int, tails: int) -> float:
    """This is the log-likelihood itself, not its derivative."""
    return reference.bernoulli_log_likelihood(theta, heads, tails)


@mistake
def denominator_dropped(theta: float, heads: int, tails: int) -> float:
    """You cleared the denominators. That keeps the zero in place, but it is no longer the slope in theta."""
    return heads - (heads + tails) * theta


@mistake
def second_derivative(theta: float, heads: int, tails: int) -> float:
    """This is the second derivative. The score is the first."""
    return -heads / theta**2 - tails / (1 - theta) ** 2


@mistake
def theta_for_tails(theta: float, heads: int, tails: int) -> float:
    """You divided both counts by theta. The term for tails has another probability in its log."""
    return (heads - tails) / theta


@mistake
def multiplied_by_probabilities(theta: float, heads: int, tails: int) -> float:
    """You multiplied each count by its probability. Look again at the derivative of a log."""
    return heads * theta - tails * (1 - theta)


@mistake
def counts_ignored(theta: float, heads: int, tails: int) -> float:
    """This is the score of one head and one tail, however many there were."""
    return 1 / theta - 1 / (1 - theta)


@convention
@earns(0.5)
def tails_as_total(theta: float, heads: int, tails: int) -> float:
    """You treated `tails` as the number of tosses. In the task it counts only the tails."""
    return heads / theta - (tails - heads) / (1 - theta)


@mistake
def all_tosses_as_tails(theta: float, heads: int, tails: int) -> float:
    """Your term for tails counts every toss, the heads too."""
    return heads / theta - (heads + tails) / (1 - theta)


@mistake
@earns(0.5)
def brackets_missing(theta: float, heads: int, tails: int) -> float:
    """You divided the tails by 1 and then subtracted theta. Check your brackets."""
    return heads / theta - tails - theta


@mistake
def solved_for_theta(theta: float, heads: int, tails: int) -> float:
    """This is the theta at which the score is zero. The task asks for the score at the given theta."""
    return reference.bernoulli_mle(heads, tails)


@corner_mistake
def theta_clipped(theta: float, heads: int, tails: int) -> float:
    """You keep the denominators away from 0, which changes the answer close to the ends. No guard is
    needed here."""
    return reference.bernoulli_score(min(max(theta, 1e-12), 1 - 1e-12), heads, tails)


@corner_mistake
def likelihood_underflows(theta: float, heads: int, tails: int) -> float:
    """You divide by zero for thousands of tosses, where the likelihood underflows to 0. Differentiate its
    log, in which no power is left."""
    return _slope_over_likelihood(theta, heads, tails)


@corner_mistake
def zero_over_zero(theta: float, heads: int, tails: int) -> float:
    """You get nan for thousands of tosses, as when the likelihood and its slope both underflow to 0.
    Differentiate the log, in which no power is left."""
    return _slope_over_likelihood(np.float64(theta), heads, tails)
