import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 2
HINTS = (
    "The tosses are independent, so the probability of the sequence is a product with one factor per toss.",
    "The log turns that product into a sum. Do this on paper, since the product itself soon underflows. "
    "Group the terms for heads, and the terms for tails.",
    "Treat each side alone: a side that never came up adds nothing, even at probability 0. One that came "
    "up at probability 0 makes the data impossible.",
)


def _term(count: float, probability: float) -> float:
    return float(count * np.log(probability)) if count else 0.0


@alternative
def from_the_log_odds(theta: float, heads: int, tails: int) -> float:
    if theta in (0, 1):
        return -math.inf if (tails if theta else heads) else 0.0
    return heads * math.log(theta / (1 - theta)) + (heads + tails) * math.log1p(-theta)


@alternative
def toss_by_toss(theta: float, heads: int, tails: int) -> float:
    total = 0.0
    for probability in [theta] * heads + [1 - theta] * tails:
        if probability == 0:
            return -math.inf
        total += math.log(probability)
    return total


@mistake
def likelihood_not_log(theta: float, heads: int, tails: int) -> float:
    """This is the likelihood itself. The task asks for its log."""
    return theta**heads * (1 - theta) ** tails


@convention
@earns(0.5)
def negative_log_likelihood(theta: float, heads: int, tails: int) -> float:
    """This is the negative log-likelihood, a loss. The task asks for the log-likelihood itself, which is
    never positive.
    """
    return -reference.bernoulli_log_likelihood(theta, heads, tails)


@convention
@earns(0.7)
def binomial_coefficient(theta: float, heads: int, tails: int) -> float:
    """You included the binomial coefficient. The task is about one given sequence, not every order of it."""
    return math.log(math.comb(heads + tails, heads)) + _term(heads, theta) + _term(tails, 1 - theta)


@mistake
def counts_swapped(theta: float, heads: int, tails: int) -> float:
    """You swapped heads and tails. theta is the probability of heads."""
    return reference.bernoulli_log_likelihood(theta, tails, heads)


@mistake
def tails_ignored(theta: float, heads: int, tails: int) -> float:
    """You left out the tails. Every toss contributes a factor to the likelihood."""
    return _term(heads, theta)


@mistake
def heads_ignored(theta: float, heads: int, tails: int) -> float:
    """You left out the heads. Every toss contributes a factor to the likelihood."""
    return _term(tails, 1 - theta)


@convention
@earns(0.5)
def mean_for_sum(theta: float, heads: int, tails: int) -> float:
    """This is the average per toss. The task's log-likelihood is the total over all the tosses."""
    return reference.bernoulli_log_likelihood(theta, heads, tails) / max(heads + tails, 1)


@convention
@earns(0.5)
def cross_entropy(theta: float, heads: int, tails: int) -> float:
    """This is the cross-entropy loss: negated, and averaged over the tosses. The task's log-likelihood is
    neither.
    """
    return -reference.bernoulli_log_likelihood(theta, heads, tails) / max(heads + tails, 1)


@convention
@earns(0.5)
def base_ten_log(theta: float, heads: int, tails: int) -> float:
    """You used base-10 logs. Logs in this course are natural."""
    return reference.bernoulli_log_likelihood(theta, heads, tails) / math.log(10)


@convention
@earns(0.5)
def base_two_log(theta: float, heads: int, tails: int) -> float:
    """You used base-2 logs. Logs in this course are natural."""
    return reference.bernoulli_log_likelihood(theta, heads, tails) / math.log(2)


@mistake
def tails_subtracted(theta: float, heads: int, tails: int) -> float:
    """You subtracted the term for tails. The log of a product adds the logs of all its factors."""
    return _term(heads, theta) - _term(tails, 1 - theta)


@mistake
def logs_multiplied(theta: float, heads: int, tails: int) -> float:
    """You multiplied the terms for heads and tails. The log of a product is a sum."""
    return _term(heads, theta) * _term(tails, 1 - theta)


@mistake
def theta_for_tails(theta: float, heads: int, tails: int) -> float:
    """You gave a tail the same probability as a head."""
    return _term(heads + tails, theta)


@mistake
def complement_outside_the_log(theta: float, heads: int, tails: int) -> float:
    """You took the complement of theta's log. It is the log of theta's complement that you need."""
    return _term(heads, theta) + tails - _term(tails, theta)


@mistake
def counts_ignored(theta: float, heads: int, tails: int) -> float:
    """You counted one head and one tail, however many there were."""
    return _term(1, theta) + _term(1, 1 - theta)


@mistake
def counts_inside_the_logs(theta: float, heads: int, tails: int) -> float:
    """Your counts multiply the probabilities inside the logs. A repeated factor is a power, not a
    multiple."""
    return float(np.log(heads * theta) + np.log(tails * (1 - theta)))


@mistake
def probabilities_added(theta: float, heads: int, tails: int) -> float:
    """You took the log of a sum of probabilities. Independent tosses multiply."""
    return float(np.log(heads * theta + tails * (1 - theta)))


@mistake
def logs_missing(theta: float, heads: int, tails: int) -> float:
    """You added up the tosses' probabilities. It is their logs that add."""
    return heads * theta + tails * (1 - theta)


@convention
@earns(0.5)
def tails_as_total(theta: float, heads: int, tails: int) -> float:
    """You treated `tails` as the number of tosses. In the task it counts only the tails."""
    return _term(heads, theta) + _term(tails - heads, 1 - theta)


@mistake
def all_tosses_as_tails(theta: float, heads: int, tails: int) -> float:
    """Your term for tails counts every toss, the heads too."""
    return _term(heads, theta) + _term(heads + tails, 1 - theta)


@corner_mistake
def zero_times_log_zero(theta: float, heads: int, tails: int) -> float:
    """You get nan when a side of probability 0 never came up. That side should add nothing."""
    return float(heads * np.log(theta) + tails * np.log(1 - theta))


@corner_mistake
def log_of_zero_raises(theta: float, heads: int, tails: int) -> float:
    """You take the log of 0 when theta is 0 or 1, which raises an error. Handle those two ends first."""
    return heads * math.log(theta) + tails * math.log(1 - theta)


@corner_mistake
def impossible_data_raises(theta: float, heads: int, tails: int) -> float:
    """Impossible data make your function raise an error. Their log-likelihood is -inf."""
    return sum(count * math.log(p) for count, p in [(heads, theta), (tails, 1 - theta)] if count)


@corner_mistake
def product_underflows(theta: float, heads: int, tails: int) -> float:
    """Thousands of possible tosses get an infinite result, as when their probability underflows to 0 before
    you take its log. Take the log on paper first, so that no power is formed."""
    return float(np.log(theta**heads * (1 - theta) ** tails))


@corner_mistake
def product_has_no_log(theta: float, heads: int, tails: int) -> float:
    """Your function fails for thousands of tosses, where their probability underflows to 0 and has no log.
    Take the log on paper first, so that no power is formed."""
    if (theta == 0 and heads) or (theta == 1 and tails):
        return -math.inf
    return math.log(theta**heads * (1 - theta) ** tails)


@corner_mistake
def zero_probability_raises(theta: float, heads: int, tails: int) -> float:
    """Your function fails wherever the probability comes out as 0: for impossible data, which should get
    -inf, and for thousands of tosses, where it underflows. Take the log on paper first."""
    return math.log(theta**heads * (1 - theta) ** tails)


@corner_mistake
def ends_always_impossible(theta: float, heads: int, tails: int) -> float:
    """You return -inf whenever theta is 0 or 1. Data that agree with such a coin are certain, not
    impossible."""
    return -math.inf if theta in (0, 1) else reference.bernoulli_log_likelihood(theta, heads, tails)


@corner_mistake
def impossible_side_skipped(theta: float, heads: int, tails: int) -> float:
    """You skip a side of probability 0 even when it came up. Such data are impossible, and get -inf."""
    return 0.0 if theta in (0, 1) else reference.bernoulli_log_likelihood(theta, heads, tails)


@corner_mistake
def theta_clipped(theta: float, heads: int, tails: int) -> float:
    """Impossible data get a finite score, as when a small constant keeps a log away from 0. They should
    get -inf."""
    return reference.bernoulli_log_likelihood(min(max(theta, 1e-12), 1 - 1e-12), heads, tails)
