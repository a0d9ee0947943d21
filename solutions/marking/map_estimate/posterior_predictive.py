import math

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 2
HINTS = (
    "If you knew theta, the answer would be theta. You don't, so let every theta have its say.",
    "Average theta over the posterior. The integral is the normaliser of another Beta density.",
    "You get a ratio of two Beta functions. Write them with gamma functions, and cancel using Gamma(z + "
    "1) = z Gamma(z).",
)


@alternative
def from_beta_functions(heads: int, tails: int, a: float, b: float) -> float:
    a, b = reference.beta_posterior(heads, tails, a, b)
    return math.exp(math.lgamma(a + 1) - math.lgamma(a) + math.lgamma(a + b) - math.lgamma(a + b + 1))


@alternative
def as_a_blend(heads: int, tails: int, a: float, b: float) -> float:
    n = heads + tails
    weight = (a + b) / (n + a + b)
    return weight * a / (a + b) + (1 - weight) * (heads / n if n else 0)


@alternative
def one_minus_tails(heads: int, tails: int, a: float, b: float) -> float:
    return 1 - (tails + b) / (heads + tails + a + b)


@mistake
def mode_for_mean(heads: int, tails: int, a: float, b: float) -> float:
    """This is the MAP estimate, which trusts a single theta. The prediction averages over the whole
    posterior."""
    return (heads + a - 1) / (heads + tails + a + b - 2)


@mistake
def prior_ignored(heads: int, tails: int, a: float, b: float) -> float:
    """This is the maximum-likelihood estimate. It ignores the prior."""
    return heads / (heads + tails)


@mistake
def data_ignored(heads: int, tails: int, a: float, b: float) -> float:
    """This is the prediction before any toss. Average over the posterior, not the prior."""
    return a / (a + b)


@mistake
def flat_prior_assumed(heads: int, tails: int, a: float, b: float) -> float:
    """This is Laplace's rule of succession. It holds only under a flat prior, and you ignore a and b."""
    return (heads + 1) / (heads + tails + 2)


@mistake
def probability_of_tails(heads: int, tails: int, a: float, b: float) -> float:
    """This is the probability that the next toss is tails."""
    return reference.posterior_predictive(tails, heads, b, a)


@mistake
def priors_swapped(heads: int, tails: int, a: float, b: float) -> float:
    """You swapped a and b. A larger a should make heads more likely."""
    return reference.posterior_predictive(heads, tails, b, a)


@mistake
def counts_swapped(heads: int, tails: int, a: float, b: float) -> float:
    """You swapped heads and tails. Seeing more heads should make heads more likely."""
    return reference.posterior_predictive(tails, heads, a, b)


@mistake
def smoothed_twice(heads: int, tails: int, a: float, b: float) -> float:
    """You added an extra head and an extra tail on top of the prior. The prior already does that
    smoothing."""
    return reference.posterior_predictive(heads + 1, tails + 1, a, b)


@mistake
def next_toss_counted(heads: int, tails: int, a: float, b: float) -> float:
    """You counted the next toss as a head before it was seen."""
    return reference.posterior_predictive(heads + 1, tails, a, b)


@mistake
def denominator_one_too_large(heads: int, tails: int, a: float, b: float) -> float:
    """Your denominator is one too large: your probabilities of heads and of tails add up to less than 1."""
    return (heads + a) / (heads + tails + a + b + 1)


@mistake
def denominator_one_too_small(heads: int, tails: int, a: float, b: float) -> float:
    """Your denominator is one too small: your probabilities of heads and of tails add up to more than 1."""
    return (heads + a) / (heads + tails + a + b - 1)


@mistake
def numerator_of_the_mode(heads: int, tails: int, a: float, b: float) -> float:
    """Your numerator is the mode's. The probabilities of heads and of tails should add up to 1."""
    return (heads + a - 1) / (heads + tails + a + b)


@mistake
def denominator_of_the_mode(heads: int, tails: int, a: float, b: float) -> float:
    """Your denominator is the mode's. The probabilities of heads and of tails should add up to 1."""
    return (heads + a) / (heads + tails + a + b - 2)


@mistake
def prior_in_numerator_only(heads: int, tails: int, a: float, b: float) -> float:
    """The prior is in your numerator but not in your total, so your probability can exceed 1."""
    return (heads + a) / (heads + tails)


@mistake
def prior_in_denominator_only(heads: int, tails: int, a: float, b: float) -> float:
    """The prior is in your total but not in your numerator. Heads should stay possible before any is seen."""
    return heads / (heads + tails + a + b)


@mistake
def b_ignored(heads: int, tails: int, a: float, b: float) -> float:
    """Your prediction ignores b, the prior's support for tails."""
    return (heads + a) / (heads + tails + a)


@convention
@earns(0.5)
def tails_as_total(heads: int, tails: int, a: float, b: float) -> float:
    """Your denominator leaves out the heads, as if `tails` were the number of tosses. In the task it counts
    only the tails.
    """
    return (heads + a) / (tails + a + b)


@mistake
def odds_for_probability(heads: int, tails: int, a: float, b: float) -> float:
    """These are the odds of heads against tails, not the probability of heads."""
    return (heads + a) / (tails + b)


@mistake
def equal_blend(heads: int, tails: int, a: float, b: float) -> float:
    """You averaged the MLE and the prior's mean equally. The data should count for more as the tosses
    grow."""
    return (heads / (heads + tails) + a / (a + b)) / 2


@corner_mistake
def even_without_tosses(heads: int, tails: int, a: float, b: float) -> float:
    """With no tosses you answer one half. The prior need not be even-handed."""
    return reference.posterior_predictive(heads, tails, a, b) if heads + tails else 0.5


@corner_mistake
def no_tosses_refused(heads: int, tails: int, a: float, b: float) -> float:
    """You refuse to answer with no tosses. The prior alone makes a prediction."""
    if heads + tails == 0:
        raise ValueError("no tosses")
    return reference.posterior_predictive(heads, tails, a, b)


@corner_mistake
def gamma_overflows(heads: int, tails: int, a: float, b: float) -> float:
    """Your function overflows for large counts, as the gamma function does near 172. The gamma functions
    cancel on paper."""
    a, b = reference.beta_posterior(heads, tails, a, b)
    return math.gamma(a + 1) / math.gamma(a) * (math.gamma(a + b) / math.gamma(a + b + 1))


@corner_mistake
def areas_underflow(heads: int, tails: int, a: float, b: float) -> float:
    """You divide by zero for large counts, as when the area under the unnormalised posterior underflows to
    0. Simplify the ratio on paper first."""
    a, b = reference.beta_posterior(heads, tails, a, b)
    with_a_head, so_far = (
        math.exp(math.lgamma(first) + math.lgamma(b) - math.lgamma(first + b)) for first in (a + 1, a)
    )
    return with_a_head / so_far
