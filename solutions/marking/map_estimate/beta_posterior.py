import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake

POINTS = 1
HINTS = (
    "The posterior is proportional to the likelihood times the prior.",
    "Multiply them, drop every factor without theta, and collect the powers of theta and of 1 - theta.",
    "Compare your two exponents with those of a Beta density. Its exponents are not its parameters.",
)


@alternative
def toss_by_toss(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    for _ in range(heads):
        a += 1
    for _ in range(tails):
        b += 1
    return a, b


@alternative
def from_exponents(heads: int, tails: int, a: float, b: float) -> np.ndarray:
    exponents = np.array([heads, tails]) + (np.array([a, b]) - 1)
    return exponents + 1


@mistake
def exponents_for_parameters(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """These are the exponents in the posterior's density. A Beta's parameters are not its exponents."""
    return a + heads - 1, b + tails - 1


@mistake
def one_too_many(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """Both parameters are one too large. With no tosses, the posterior must be the prior."""
    return a + heads + 1, b + tails + 1


@mistake
def counts_swapped(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You paired heads with b and tails with a. Heads should move the density towards theta = 1."""
    return a + tails, b + heads


@mistake
def result_swapped(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """Your two parameters are in the wrong order. The one for heads comes first."""
    return b + tails, a + heads


@mistake
def priors_swapped(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You swapped the prior's a and b. With no tosses, the posterior must be the prior."""
    return b + heads, a + tails


@mistake
def all_tosses_as_tails(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """Your second parameter grows with every toss. A head is no evidence for tails."""
    return a + heads, b + heads + tails


@mistake
def all_tosses_in_both(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """Both of your parameters grow with every toss, whichever side it showed."""
    return a + heads + tails, b + heads + tails


@convention
@earns(0.5)
def tails_as_total(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You treated `tails` as the number of tosses. In the task it counts only the tails."""
    return a + heads, b + tails - heads


@mistake
def tails_ignored(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """Your posterior ignores the tails. They are evidence too."""
    return a + heads, b


@mistake
def heads_in_both(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You updated both parameters with the heads, and never used the tails."""
    return a + heads, b + heads


@mistake
def prior_ignored(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """These are just the counts. The posterior also remembers the prior."""
    return heads, tails


@mistake
def flat_prior_assumed(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """This is the posterior under a flat prior, whatever a and b are."""
    return heads + 1, tails + 1


@mistake
def data_ignored(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """This is the prior. The tosses have changed nothing."""
    return a, b


@mistake
def multiplied_parameters(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You multiplied the parameters by the counts. It is the densities that multiply: see what that does
    to exponents."""
    return a * heads, b * tails


@mistake
def shares_for_counts(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You updated with the shares of heads and tails. A thousand tosses should teach more than ten."""
    n = max(heads + tails, 1)
    return a + heads / n, b + tails / n


@mistake
def normalised_parameters(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You scaled the parameters to add up to 1. They are not probabilities: their size says how sure you
    are."""
    total = heads + tails + a + b
    return (a + heads) / total, (b + tails) / total


@mistake
@earns(0.5)
def whole_parameters(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """You rounded the parameters down. They need not be whole numbers."""
    return int(a + heads), int(b + tails)


@corner_mistake
def weak_prior_raised(heads: int, tails: int, a: float, b: float) -> tuple[float, float]:
    """Your answer is off when a or b is below 1. Any positive values make a valid prior."""
    return max(a, 1) + heads, max(b, 1) + tails
