import numpy as np

from grader.authoring import alternative, corner_mistake, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "`a - b` pairs only the entries with the same index. You need every pair.",
    "Broadcasting stretches an axis of length 1. Which two shapes stretch to (n, m)?",
    "Turn a into a column of shape (n, 1), with `a[:, None]`, before you subtract.",
)


@alternative
def by_outer(a: Array, b: Array) -> Array:
    return np.abs(np.subtract.outer(a, b))


@alternative
def pair_by_pair(a: Array, b: Array) -> Array:
    return np.array([[max(first, second) - min(first, second) for second in b] for first in a])


@mistake
def matching_entries_only(a: Array, b: Array) -> Array:
    """You compare only the entries with the same index, so you get no table. Give a and b an axis each.
    `.T` cannot do that: it leaves an array with one axis as it is.
    """
    return np.abs(a - b)


@mistake
def rows_and_columns_exchanged(a: Array, b: Array) -> Array:
    """Your table has a row for each entry of b. The rows belong to a, and the columns to b."""
    return np.abs(a - b[:, None])


@mistake
def signed(a: Array, b: Array) -> Array:
    """Your entries are a[i] - b[j], with their signs. A distance is never negative."""
    return a[:, None] - b


@mistake
def signed_from_b(a: Array, b: Array) -> Array:
    """Your entries are b[j] - a[i], with their signs. A distance is never negative."""
    return b - a[:, None]


@mistake
def squared(a: Array, b: Array) -> Array:
    """Your entries are the squares of the distances."""
    return (a[:, None] - b) ** 2


@mistake
def sizes_subtracted(a: Array, b: Array) -> Array:
    """You take absolute values before you subtract. Subtract first: -2 and 2 are 4 apart."""
    return np.abs(a[:, None]) - np.abs(b)


@corner_mistake
def squeezed(a: Array, b: Array) -> Array:
    """When a or b has one entry, your table loses an axis. It keeps both, even at length 1."""
    return reference.distance_table(a, b).squeeze()
