import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 1
HINTS = (
    "At a peak inside (0, 1), the slope of the log-likelihood is zero.",
    "Set the score to zero, and clear its denominators.",
    "What is left is linear in theta. Check your answer with no tails, and ask what happens with no tosses.",
)


def _share(part: float, whole: float) -> float:
    if whole == 0:
        raise ValueError("no tosses")
    return part / whole


@alternative
def mean_of_the_tosses(heads: int, tails: int) -> float:
    if not heads and not tails:
        raise ValueError("no tosses")
    return np.repeat([1, 0], [heads, tails]).mean()


@alternative
def by_bisection(heads: int, tails: int) -> float:
    if not heads and not tails:
        raise ValueError("no tosses")
    low, high = 0.0, 1.0
    while high - low > 1e-10:
        middle = (low + high) / 2
        if reference.bernoulli_score(middle, heads, tails) > 0:
            low = middle
        else:
            high = middle
    return (low + high) / 2


@mistake
def probability_of_tails(heads: int, tails: int) -> float:
    """This is the estimate for tails. theta is the probability of heads."""
    return reference.bernoulli_mle(tails, heads)


@mistake
def odds_for_probability(heads: int, tails: int) -> float:
    """These are the odds of heads against tails, as if `tails` counted every toss. theta is a probability."""
    return _share(heads, tails)


@mistake
def odds_of_tails(heads: int, tails: int) -> float:
    """These are the odds of tails against heads. theta is the probability of heads."""
    return _share(tails, heads)


@mistake
def laplace_smoothing(heads: int, tails: int) -> float:
    """You added an imaginary head and tail. That is a prior at work; maximum likelihood uses the data
    alone."""
    return (heads + 1) / (heads + tails + 2)


@mistake
def half_smoothing(heads: int, tails: int) -> float:
    """You added half an imaginary head and tail. That is a prior at work; maximum likelihood uses the data
    alone."""
    return (heads + 0.5) / (heads + tails + 1)


@mistake
def one_toss_short(heads: int, tails: int) -> float:
    """You divided by one toss too few. That correction belongs to the unbiased estimate of a variance."""
    return _share(heads, heads + tails - 1)


@mistake
def one_toss_extra(heads: int, tails: int) -> float:
    """You divided by one toss too many. All heads should give an estimate of 1."""
    return heads / (heads + tails + 1)


@mistake
def counts_as_beta_parameters(heads: int, tails: int) -> float:
    """This is the mode of a Beta with the counts as its parameters. In the likelihood, the counts are the
    exponents."""
    return _share(heads - 1, heads + tails - 2)


@mistake
def sign_slip(heads: int, tails: int) -> float:
    """Your denominator is a difference of the counts. Check the sign of the term for tails in the score."""
    return _share(heads, heads - tails)


@mistake
def lead_of_heads(heads: int, tails: int) -> float:
    """This is the lead of heads over tails per toss, which can be negative. theta is a probability."""
    return _share(heads - tails, heads + tails)


@mistake
def upside_down(heads: int, tails: int) -> float:
    """Your fraction is upside down. A probability cannot exceed 1."""
    return _share(heads + tails, heads)


@mistake
def floor_division(heads: int, tails: int) -> float:
    """Your estimate is rounded down to a whole number, as `//` or `int` would do."""
    return reference.bernoulli_mle(heads, tails) // 1


@mistake
@earns(0.5)
def brackets_missing(heads: int, tails: int) -> float:
    """You divided the heads by themselves and then added the tails. Check your brackets."""
    return _share(heads, heads) + tails


@convention
@earns(0.7)
def percentage(heads: int, tails: int) -> float:
    """This is a percentage. The task asks for a probability, between 0 and 1."""
    return 100 * reference.bernoulli_mle(heads, tails)


@mistake
def height_of_the_peak(heads: int, tails: int) -> float:
    """This is the log-likelihood at its peak. The task asks for the theta that gets there."""
    return reference.bernoulli_log_likelihood(reference.bernoulli_mle(heads, tails), heads, tails)


@corner_mistake
def no_tosses_unchecked(heads: int, tails: int) -> float:
    """You divide by zero when there are no tosses. Check for that first, and raise ValueError."""
    return heads / (heads + tails)


@corner_mistake
def no_tosses_even(heads: int, tails: int) -> float:
    """With no tosses you answer one half. Every theta ties there, so raise ValueError."""
    return heads / (heads + tails) if heads + tails else 0.5


@corner_mistake
def no_tosses_zero(heads: int, tails: int) -> float:
    """With no tosses you answer 0. Every theta ties there, so raise ValueError."""
    return heads / max(heads + tails, 1)


@corner_mistake
def one_sided_refused(heads: int, tails: int) -> float:
    """You refuse data with no heads or no tails. The likelihood still has a peak there, at an end of [0,
    1]."""
    if heads == 0 or tails == 0:
        raise ValueError("a count is zero")
    return heads / (heads + tails)


@corner_mistake
def no_tosses_nan(heads: int, tails: int) -> float:
    """With no tosses you return nan, which would spread unnoticed. Raise ValueError."""
    return heads / (heads + tails) if heads + tails else float("nan")


@corner_mistake
def no_tosses_asserted(heads: int, tails: int) -> float:
    """You reject no tosses with `assert`. The task asks you to raise ValueError."""
    assert heads + tails > 0
    return heads / (heads + tails)
