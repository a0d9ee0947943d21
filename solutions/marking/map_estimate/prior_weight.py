from grader.authoring import alternative, corner_mistake, earns, mistake, reference

POINTS = 2
HINTS = (
    "Think of the prior as imaginary tosses. How many does the MAP add to the real ones?",
    "Split the MAP's numerator into the prior's part and the data's part, both over the same denominator.",
    "Multiply and divide the prior's part by its number of imaginary tosses, so that the prior's mode "
    "appears. The factor in front is kappa.",
)


@alternative
def one_minus_the_data_share(n: int, a: float, b: float) -> float:
    return 1 - n / (n + a + b - 2)


@alternative
def solved_from_the_definition(n: int, a: float, b: float) -> float:
    mode = reference.beta_map(0, 0, a, b)
    heads = 0 if mode > 0.5 else n
    return (reference.beta_map(heads, n - heads, a, b) - heads / n) / (mode - heads / n)


@mistake
def weight_for_the_mean(n: int, a: float, b: float) -> float:
    """This is the prior's weight in the posterior's mean. The mode counts the prior's imaginary tosses
    differently."""
    return (a + b) / (n + a + b)


@mistake
@earns(0.25)
def weight_of_the_data(n: int, a: float, b: float) -> float:
    """This is the weight of the MLE. kappa is the prior's, and should fall as the tosses grow."""
    return n / (n + a + b - 2)


@mistake
def data_weight_for_the_mean(n: int, a: float, b: float) -> float:
    """This is the data's weight in the posterior's mean. kappa is the prior's weight, and in the mode."""
    return n / (n + a + b)


@mistake
def one_pseudo_toss_too_many(n: int, a: float, b: float) -> float:
    """You count one imaginary toss too many. A flat prior should have no weight at all."""
    return (a + b - 1) / (n + a + b - 1)


@mistake
def denominator_of_the_mean(n: int, a: float, b: float) -> float:
    """Your numerator counts imaginary tosses as the mode does, but your denominator as the mean does."""
    return (a + b - 2) / (n + a + b)


@mistake
def numerator_of_the_mean(n: int, a: float, b: float) -> float:
    """Your denominator counts imaginary tosses as the mode does, but your numerator as the mean does."""
    return (a + b) / (n + a + b - 2)


@mistake
def denominator_one_too_large(n: int, a: float, b: float) -> float:
    """Your denominator is one too large. It should be the MAP's own."""
    return (a + b - 2) / (n + a + b - 1)


@mistake
def ratio_to_the_data(n: int, a: float, b: float) -> float:
    """This compares the imaginary tosses with the real ones alone. A weight is a share of them all."""
    return (a + b - 2) / n


@mistake
def parameters_over_tosses(n: int, a: float, b: float) -> float:
    """You compared the prior's parameters with the real tosses alone. Count its imaginary tosses, and take
    their share of all tosses."""
    return (a + b) / n


@mistake
def ratio_of_data_to_prior(n: int, a: float, b: float) -> float:
    """This compares the real tosses with the imaginary ones. kappa is a share, and should fall as the
    tosses grow."""
    return n / (a + b - 2)


@mistake
def imaginary_heads_only(n: int, a: float, b: float) -> float:
    """This is the share of the imaginary heads alone. The imaginary tails belong to the prior too."""
    return (a - 1) / (n + a + b - 2)


@mistake
def b_ignored(n: int, a: float, b: float) -> float:
    """Your weight ignores b. The imaginary tails belong to the prior too."""
    return (a - 1) / (n + a - 1)


@mistake
def prior_mode(n: int, a: float, b: float) -> float:
    """This is the prior's mode, not the weight that it gets."""
    return (a - 1) / (a + b - 2)


@mistake
def pseudo_count(n: int, a: float, b: float) -> float:
    """This is the number of imaginary tosses. kappa is their share of all the tosses."""
    return a + b - 2


@mistake
def upside_down(n: int, a: float, b: float) -> float:
    """Your fraction is upside down. A weight lies between 0 and 1."""
    return 1 / reference.prior_weight(n, a, b)


@mistake
def fixed_prior(n: int, a: float, b: float) -> float:
    """This is the weight of Beta(2, 2), whatever a and b are."""
    return 2 / (n + 2)


@corner_mistake
def one_sided_prior_dropped(n: int, a: float, b: float) -> float:
    """You give the prior no weight when a or b is 1. The other parameter still pulls on the estimate."""
    return 0.0 if a == 1 or b == 1 else reference.prior_weight(n, a, b)
