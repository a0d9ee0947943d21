import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 4
HINTS = (
    "Split the error into the part of w that the rows cannot see, and the noise that the fit absorbs.",
    "The noise costs its variance times the expected trace of an inverse Gram matrix: that of the columns "
    "when X is tall, that of the rows when it is wide. The lesson gives the mean of such an inverse.",
    "A trace adds one diagonal entry for each dimension of the smaller side. When X is wide, its rows span "
    "a random n of the p directions, and each direction holds an equal share of the signal on average.",
)


def _bias(n: int, p: int, signal: float) -> float:
    return signal * max(0, p - n) / p


def _variance(n: int, p: int, noise_var: float) -> float:
    return reference.isotropic_risk(n, p, 0.0, noise_var)


def _over_gap(count: int, n: int, p: int, offset: int = -1) -> float:
    return count / (abs(n - p) + offset) if abs(n - p) > 1 else np.inf


@alternative
def one_formula(n: int, p: int, signal: float, noise_var: float) -> float:
    return _bias(n, p, signal) + noise_var * _over_gap(min(n, p), n, p)


@alternative
def by_the_ratio(n: int, p: int, signal: float, noise_var: float) -> float:
    if abs(n - p) <= 1:
        return float("inf")
    ratio = p / n
    if ratio < 1:
        return noise_var * ratio / (1 - ratio - 1 / n)
    return signal - signal / ratio + noise_var / (ratio - 1 - 1 / n)


@mistake
def no_bias(n: int, p: int, signal: float, noise_var: float) -> float:
    """You count only the noise. Past the threshold the fit also misses the part of w that the rows cannot
    see.
    """
    return _variance(n, p, noise_var)


@mistake
def no_noise_past_threshold(n: int, p: int, signal: float, noise_var: float) -> float:
    """Past the threshold you count only the lost signal. The fit passes through the noise too, and pays
    for it.
    """
    return _bias(n, p, signal) if p > n + 1 else _variance(n, p, noise_var)


@mistake
def seen_share_of_signal(n: int, p: int, signal: float, noise_var: float) -> float:
    """You charge for the share of the signal that the rows can see. It is the rest that is lost."""
    return _variance(n, p, noise_var) + (signal * n / p if p > n else 0)


@mistake
def whole_signal_lost(n: int, p: int, signal: float, noise_var: float) -> float:
    """Past the threshold you charge for the whole signal. The fit recovers the part in the span of the
    rows.
    """
    return _variance(n, p, noise_var) + (signal if p > n else 0)


@mistake
def lost_share_squared(n: int, p: int, signal: float, noise_var: float) -> float:
    """You square the lost share of the signal. It is already a share of the squared length."""
    return _variance(n, p, noise_var) + signal * max(0, 1 - n / p) ** 2


@mistake
def lost_share_upside_down(n: int, p: int, signal: float, noise_var: float) -> float:
    """Your lost share of the signal has n and p the wrong way up, which makes it negative."""
    return _variance(n, p, noise_var) + signal * min(0, 1 - p / n)


@mistake
def bias_below_threshold(n: int, p: int, signal: float, noise_var: float) -> float:
    """Your signal term is there below the threshold too. With more rows than columns the fit is unbiased."""
    return _variance(n, p, noise_var) + signal * (1 - n / p)


@mistake
def signal_squared(n: int, p: int, signal: float, noise_var: float) -> float:
    """You square `signal`. It is the squared length of w already."""
    return reference.isotropic_risk(n, p, signal**2, noise_var)


@mistake
def signal_rooted(n: int, p: int, signal: float, noise_var: float) -> float:
    """You take the square root of `signal`. The risk is a squared length too."""
    return reference.isotropic_risk(n, p, signal**0.5, noise_var)


@convention
@earns(0.25)
def variance_squared(n: int, p: int, signal: float, noise_var: float) -> float:
    """You square `noise_var`, as if it were a standard deviation. In the task it is a variance."""
    return reference.isotropic_risk(n, p, signal, noise_var**2)


@mistake
def deviation_for_variance(n: int, p: int, signal: float, noise_var: float) -> float:
    """You use the noise's standard deviation. A squared error grows with its variance."""
    return reference.isotropic_risk(n, p, signal, noise_var**0.5)


@mistake
def both_squared(n: int, p: int, signal: float, noise_var: float) -> float:
    """You square `signal` and `noise_var`. Both are squared quantities already."""
    return reference.isotropic_risk(n, p, signal**2, noise_var**2)


@convention
@earns(0.5)
def test_noise_included(n: int, p: int, signal: float, noise_var: float) -> float:
    """You add the noise of a new observation, which gives the test error. The task's risk is the error of the
    weights.
    """
    return reference.isotropic_risk(n, p, signal, noise_var) + noise_var


@convention
@earns(0.25)
def large_sample_limit(n: int, p: int, signal: float, noise_var: float) -> float:
    """Your denominators are one too large, as in the limit of large n and p. The task asks for the exact
    mean, at the given n and p.
    """
    return _bias(n, p, signal) + noise_var * _over_gap(min(n, p), n, p, 0)


@mistake
def gap_plus_one(n: int, p: int, signal: float, noise_var: float) -> float:
    """Your denominators are two too large. Check the sign of the 1 in the mean of the inverse Gram matrix."""
    return _bias(n, p, signal) + noise_var * _over_gap(min(n, p), n, p, 1)


@mistake
def columns_counted_throughout(n: int, p: int, signal: float, noise_var: float) -> float:
    """Past the threshold your noise term still counts the columns. The Gram matrix there is that of the
    rows.
    """
    return _bias(n, p, signal) + noise_var * _over_gap(p, n, p)


@mistake
def rows_counted_throughout(n: int, p: int, signal: float, noise_var: float) -> float:
    """Below the threshold your noise term counts the rows. The Gram matrix there is that of the columns."""
    return _bias(n, p, signal) + noise_var * _over_gap(n, n, p)


@mistake
def trace_forgotten(n: int, p: int, signal: float, noise_var: float) -> float:
    """Your noise term is one diagonal entry of the inverse Gram matrix. The trace adds up all of them."""
    return _bias(n, p, signal) + noise_var * _over_gap(1, n, p)


@mistake
def sizes_swapped(n: int, p: int, signal: float, noise_var: float) -> float:
    """You have n and p the wrong way round. n counts rows and p counts weights."""
    return reference.isotropic_risk(p, n, signal, noise_var)


@mistake
def classical_formula_throughout(n: int, p: int, signal: float, noise_var: float) -> float:
    """You use the result for tall X past the threshold too, where it turns negative. Wide X needs its own
    derivation.
    """
    return noise_var * p / (n - p - 1) if abs(n - p) > 1 else np.inf


@mistake
def infinite_past_threshold(n: int, p: int, signal: float, noise_var: float) -> float:
    """Your risk is infinite for all wide X. The min-norm fit is well defined there, and its risk comes
    down again.
    """
    return _variance(n, p, noise_var) if p < n else np.inf


@mistake
def denominator_not_mirrored(n: int, p: int, signal: float, noise_var: float) -> float:
    """Past the threshold your noise term keeps the denominator of the tall case, so it is negative. Rows
    and columns swap roles there.
    """
    return _bias(n, p, signal) + (noise_var * min(n, p) / (n - p - 1) if abs(n - p) > 1 else np.inf)


@corner_mistake
def infinite_only_at_threshold(n: int, p: int, signal: float, noise_var: float) -> float:
    """You divide by zero one step from the threshold. The risk is infinite there too."""
    return np.inf if n == p else _bias(n, p, signal) + noise_var * min(n, p) / (abs(n - p) - 1)


@corner_mistake
def infinite_band_too_wide(n: int, p: int, signal: float, noise_var: float) -> float:
    """Your risk is infinite two steps from the threshold, where it is large but finite."""
    return np.inf if abs(n - p) <= 2 else reference.isotropic_risk(n, p, signal, noise_var)


@corner_mistake
def no_infinite_band(n: int, p: int, signal: float, noise_var: float) -> float:
    """You use the finite formulas at the threshold and next to it, where they turn negative or divide by
    zero. The risk there is infinite.
    """
    return _bias(n, p, signal) + noise_var * min(n, p) / (abs(n - p) - 1)


@corner_mistake
def nan_for_infinity(n: int, p: int, signal: float, noise_var: float) -> float:
    """You return nan around the threshold. The expectation is defined there: it is infinite."""
    return np.nan if abs(n - p) <= 1 else reference.isotropic_risk(n, p, signal, noise_var)
