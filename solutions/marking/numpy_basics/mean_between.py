import numpy as np

from grader.authoring import alternative, corner_mistake, mistake

Array = np.ndarray

POINTS = 1
HINTS = (
    "Comparing an array with a number gives an array of True and False, called a mask.",
    "Make a mask for each bound, and join them with `&`. Each comparison needs its own brackets.",
    "`x[mask]` keeps the entries where the mask is True. Ask `mask.any()` before you take their mean.",
)


@alternative
def by_a_list(x: Array, low: float, high: float) -> float:
    kept = [value for value in x if low <= value <= high]
    if not kept:
        raise ValueError("nothing to average")
    return sum(kept) / len(kept)


@alternative
def by_counting(x: Array, low: float, high: float) -> float:
    inside = ~((x < low) | (x > high))
    if inside.sum() == 0:
        raise ValueError("nothing to average")
    return float(x @ inside / inside.sum())


def _inside(x: Array, low: float, high: float) -> Array:
    return (low <= x) & (x <= high)


def _mean(kept: Array) -> float:
    if len(kept) == 0:
        raise ValueError("nothing to average")
    return float(kept.mean())


@mistake
def every_entry(x: Array, low: float, high: float) -> float:
    """This is the mean of all of x. If you joined two masks with `|`, every entry passed one of them."""
    return _mean(x[(low <= x) | (x <= high)])


@mistake
def divided_by_all(x: Array, low: float, high: float) -> float:
    """You add the right entries, but divide by the length of all of x. Setting the others to 0 does not
    remove them from a mean.
    """
    return float(np.mean(x * _inside(x, low, high)))


@mistake
def share_inside(x: Array, low: float, high: float) -> float:
    """This is the mean of the mask, which is the share of entries inside. Use the mask to pick from x."""
    return float(np.mean(_inside(x, low, high)))


@mistake
def summed(x: Array, low: float, high: float) -> float:
    """This is the sum of the entries inside. It is still to be divided by their number."""
    return float(x[_inside(x, low, high)].sum())


@mistake
def upper_bound_ignored(x: Array, low: float, high: float) -> float:
    """Entries above high count in your mean. An entry must pass both comparisons."""
    return _mean(x[low <= x])


@mistake
def lower_bound_ignored(x: Array, low: float, high: float) -> float:
    """Entries below low count in your mean. An entry must pass both comparisons."""
    return _mean(x[x <= high])


@mistake
def clipped(x: Array, low: float, high: float) -> float:
    """You move the entries outside onto the bounds, as `np.clip` does. They should be left out."""
    return float(np.clip(x, low, high).mean())


@corner_mistake
def bounds_left_out(x: Array, low: float, high: float) -> float:
    """You leave out the entries that equal low or high. The task counts them."""
    return _mean(x[(low < x) & (x < high)])


@corner_mistake
def high_left_out(x: Array, low: float, high: float) -> float:
    """You leave out the entries that equal high. The task counts both bounds."""
    return _mean(x[(low <= x) & (x < high)])


@corner_mistake
def nan_when_empty(x: Array, low: float, high: float) -> float:
    """With no entry inside you return nan, which is NumPy's mean of nothing. Raise ValueError there."""
    return float(x[_inside(x, low, high)].mean())
