from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 3
HINTS = (
    "The posterior is a Beta density, and the MAP is where it peaks.",
    "Take the log of the posterior, drop the constants, and set its derivative in theta to zero.",
    "The log posterior looks just like a coin's log-likelihood, with the posterior's exponents as the "
    "counts. When are both zero?",
)


def _ratio(top: float, bottom: float) -> float:
    if bottom == 0:
        raise ValueError("no single mode")
    return top / bottom


@alternative
def from_the_posterior(heads: int, tails: int, a: float, b: float) -> float:
    a, b = reference.beta_posterior(heads, tails, a, b)
    return _ratio(a - 1, a + b - 2)


@alternative
def by_bisection(heads: int, tails: int, a: float, b: float) -> float:
    if heads + tails == 0 and a == b == 1:
        raise ValueError("flat posterior")
    low, high = 0.0, 1.0
    while high - low > 1e-10:
        middle = (low + high) / 2
        if (heads + a - 1) / middle > (tails + b - 1) / (1 - middle):
            low = middle
        else:
            high = middle
    return (low + high) / 2


@mistake
def mean_for_mode(heads: int, tails: int, a: float, b: float) -> float:
    """This is the posterior's mean. MAP is its mode."""
    return (heads + a) / (heads + tails + a + b)


@mistake
def prior_ignored(heads: int, tails: int, a: float, b: float) -> float:
    """This is the maximum-likelihood estimate. It ignores the prior."""
    return _ratio(heads, heads + tails)


@mistake
def data_ignored(heads: int, tails: int, a: float, b: float) -> float:
    """This is the prior's mode. It ignores the tosses."""
    return _ratio(a - 1, a + b - 2)


@mistake
def prior_mean(heads: int, tails: int, a: float, b: float) -> float:
    """This is the prior's mean. MAP is the mode of the posterior, which has seen the tosses."""
    return a / (a + b)


@mistake
def probability_of_tails(heads: int, tails: int, a: float, b: float) -> float:
    """This is the estimate for tails. theta is the probability of heads."""
    return reference.beta_map(tails, heads, b, a)


@mistake
def priors_swapped(heads: int, tails: int, a: float, b: float) -> float:
    """You swapped a and b. A larger a should pull the estimate towards heads."""
    return reference.beta_map(heads, tails, b, a)


@mistake
def counts_swapped(heads: int, tails: int, a: float, b: float) -> float:
    """You swapped heads and tails. More heads should raise the estimate."""
    return reference.beta_map(tails, heads, a, b)


@mistake
def denominator_one_too_large(heads: int, tails: int, a: float, b: float) -> float:
    """Your denominator is one too large. Both of the posterior's exponents differ from its parameters, not
    just one."""
    return _ratio(heads + a - 1, heads + tails + a + b - 1)


@mistake
def denominator_of_the_mean(heads: int, tails: int, a: float, b: float) -> float:
    """Your numerator is the mode's, but your denominator is the mean's. The estimates for heads and tails
    should add up to 1."""
    return (heads + a - 1) / (heads + tails + a + b)


@mistake
def numerator_of_the_mean(heads: int, tails: int, a: float, b: float) -> float:
    """Your denominator is the mode's, but your numerator is the mean's. The estimates for heads and tails
    should add up to 1."""
    return _ratio(heads + a, heads + tails + a + b - 2)


@mistake
def numerator_one_too_small(heads: int, tails: int, a: float, b: float) -> float:
    """Your numerator is one too small. Under a flat prior, you should get the maximum-likelihood estimate."""
    return _ratio(heads + a - 2, heads + tails + a + b - 2)


@mistake
def shifted_twice(heads: int, tails: int, a: float, b: float) -> float:
    """You turned parameters into exponents twice, so each side has lost a toss. Under a flat prior, you
    should get the MLE."""
    return _ratio(heads + a - 2, heads + tails + a + b - 4)


@mistake
def shifted_upwards(heads: int, tails: int, a: float, b: float) -> float:
    """You moved from parameters to exponents in the wrong direction. Under a flat prior, you should get
    the MLE."""
    return (heads + a + 1) / (heads + tails + a + b + 2)


@mistake
def fixed_prior(heads: int, tails: int, a: float, b: float) -> float:
    """This is the MAP under Beta(2, 2), whatever a and b are."""
    return (heads + 1) / (heads + tails + 2)


@convention
@earns(0.5)
def tails_as_total(heads: int, tails: int, a: float, b: float) -> float:
    """Your denominator leaves out the heads, as if `tails` were the number of tosses. In the task it counts
    only the tails.
    """
    return _ratio(heads + a - 1, tails + a + b - 2)


@mistake
def tails_ignored(heads: int, tails: int, a: float, b: float) -> float:
    """Your estimate ignores the tails. They are evidence too."""
    return _ratio(heads + a - 1, heads + a + b - 2)


@mistake
def prior_in_numerator_only(heads: int, tails: int, a: float, b: float) -> float:
    """The prior's imaginary tosses are in your numerator, but not in your total."""
    return _ratio(heads + a - 1, heads + tails)


@mistake
def prior_in_denominator_only(heads: int, tails: int, a: float, b: float) -> float:
    """The prior's imaginary tosses are in your total, but its imaginary heads are not in your numerator."""
    return _ratio(heads, heads + tails + a + b - 2)


@mistake
def odds_for_probability(heads: int, tails: int, a: float, b: float) -> float:
    """These are the odds of heads against tails at the mode. theta is a probability."""
    return _ratio(heads + a - 1, tails + b - 1)


@mistake
def equal_blend(heads: int, tails: int, a: float, b: float) -> float:
    """You averaged the MLE and the prior's mode equally. The data should count for more as the tosses
    grow."""
    return (_ratio(heads, heads + tails) + _ratio(a - 1, a + b - 2)) / 2


@mistake
def floor_division(heads: int, tails: int, a: float, b: float) -> float:
    """Your estimate is rounded down to a whole number, as `//` or `int` would do."""
    return reference.beta_map(heads, tails, a, b) // 1


@corner_mistake
def flat_posterior_answered(heads: int, tails: int, a: float, b: float) -> float:
    """You return a number for a flat posterior. Every theta ties there, so raise ValueError."""
    return 0.5 if heads + tails + a + b == 2 else reference.beta_map(heads, tails, a, b)


@corner_mistake
def flat_posterior_unchecked(heads: int, tails: int, a: float, b: float) -> float:
    """You divide by zero when the posterior is flat. Check for that first, and raise ValueError."""
    return (heads + a - 1) / (heads + tails + a + b - 2)


@corner_mistake
def no_tosses_refused(heads: int, tails: int, a: float, b: float) -> float:
    """You refuse to answer with no tosses. Unless it is flat, the prior has a mode of its own."""
    if heads + tails == 0:
        raise ValueError("no tosses")
    return reference.beta_map(heads, tails, a, b)


@corner_mistake
def flat_prior_refused(heads: int, tails: int, a: float, b: float) -> float:
    """You refuse a flat prior. It is a flat posterior that has no mode, and one toss is enough to tilt it."""
    if a == b == 1:
        raise ValueError("flat prior")
    return reference.beta_map(heads, tails, a, b)


@corner_mistake
def peak_at_an_end_refused(heads: int, tails: int, a: float, b: float) -> float:
    """You refuse a posterior that peaks at 0 or 1. It is not flat, and that end is its mode."""
    if heads + a <= 1 or tails + b <= 1:
        raise ValueError("no interior mode")
    return reference.beta_map(heads, tails, a, b)


@corner_mistake
def flat_posterior_nan(heads: int, tails: int, a: float, b: float) -> float:
    """You return nan for a flat posterior, which would spread unnoticed. Raise ValueError."""
    return float("nan") if heads + tails + a + b == 2 else reference.beta_map(heads, tails, a, b)


@corner_mistake
def flat_posterior_zero(heads: int, tails: int, a: float, b: float) -> float:
    """You return 0 for a flat posterior. Every theta ties there, so raise ValueError."""
    return 0.0 if heads + tails + a + b == 2 else reference.beta_map(heads, tails, a, b)


@corner_mistake
def prior_with_a_one_refused(heads: int, tails: int, a: float, b: float) -> float:
    """You refuse every prior in which a or b is 1. Only a flat posterior has no mode."""
    if a == 1 or b == 1:
        raise ValueError("a and b must exceed 1")
    return reference.beta_map(heads, tails, a, b)


@corner_mistake
def nearly_flat_refused(heads: int, tails: int, a: float, b: float) -> float:
    """You take a nearly flat posterior for a flat one. It still has a peak, so compare exactly."""
    if heads + tails + a + b - 2 < 1e-12:
        raise ValueError("the posterior is flat")
    return reference.beta_map(heads, tails, a, b)
