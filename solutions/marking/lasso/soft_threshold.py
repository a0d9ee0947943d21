import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "The absolute value has a kink at zero, so treat u > 0, u < 0 and u = 0 separately.",
    "On each side the objective is a parabola. Find its lowest point, and ask for which z that point "
    "really lies on that side.",
    "For some z neither parabola has its lowest point on its own side. The objective then falls towards "
    "the kink from both directions.",
)


@alternative
def case_by_case(z: Array, threshold: float) -> Array:
    return np.array([v - threshold if v > threshold else v + threshold if v < -threshold else 0 for v in z])


@alternative
def what_clipping_leaves(z: Array, threshold: float) -> Array:
    return z - np.clip(z, -threshold, threshold)


@alternative
def two_ramps(z: Array, threshold: float) -> Array:
    return np.maximum(0, z - threshold) - np.maximum(0, -z - threshold)


@mistake
def hard_threshold(z: Array, threshold: float) -> Array:
    """You zero the small entries but leave the others as they are. That is hard thresholding; this
    penalty pulls on large entries too.
    """
    return np.where(np.abs(z) > threshold, z, 0.0)


@mistake
def sign_lost(z: Array, threshold: float) -> Array:
    """Your results are never negative. A negative entry should shrink towards zero and keep its sign."""
    return np.maximum(np.abs(z) - threshold, 0)


@mistake
def positive_side_only(z: Array, threshold: float) -> Array:
    """You send every negative entry to zero. The objective is symmetric, so large negative entries
    survive too.
    """
    return np.maximum(z - threshold, 0)


@mistake
def sign_times_positive_side(z: Array, threshold: float) -> Array:
    """Your small entries stop at zero only on the positive side, and negative entries grow. Shrink the
    size of each entry.
    """
    return np.where(z > 0, np.maximum(z - threshold, 0), z - threshold)


@mistake
def overshoots_zero(z: Array, threshold: float) -> Array:
    """Your small entries cross zero and change sign. The pull of the penalty stops at zero."""
    return z - threshold * np.sign(z)


@mistake
def bounces_off_zero(z: Array, threshold: float) -> Array:
    """Your small entries bounce back from zero. They should stay there."""
    return np.sign(z) * np.abs(np.abs(z) - threshold)


@mistake
def small_entries_kept(z: Array, threshold: float) -> Array:
    """You shrink the large entries but leave the small ones as they are. The penalty acts on those too."""
    return np.where(np.abs(z) > threshold, z - threshold * np.sign(z), z)


@mistake
def negative_entries_grow(z: Array, threshold: float) -> Array:
    """Your large negative entries move away from zero. The penalty pulls towards zero from both sides."""
    return np.where(np.abs(z) > threshold, z - threshold, 0.0)


@mistake
def large_entries_grow(z: Array, threshold: float) -> Array:
    """Your large entries move away from zero. The penalty pulls towards it."""
    return np.where(np.abs(z) > threshold, z + threshold * np.sign(z), 0.0)


@mistake
def all_entries_grow(z: Array, threshold: float) -> Array:
    """Every entry moves away from zero. The penalty pulls towards it."""
    return z + threshold * np.sign(z)


@mistake
def everything_shifted(z: Array, threshold: float) -> Array:
    """You shifted every entry down. The pull of the penalty depends on the entry's sign, and stops at
    zero.
    """
    return z - threshold


@convention
@earns(0.5)
def threshold_halved(z: Array, threshold: float) -> Array:
    """You shrink by half the threshold, which suits a square with no half in front. The task's has one, and
    it cancels the 2 from the derivative.
    """
    return reference.soft_threshold(z, threshold / 2)


@mistake
def threshold_doubled(z: Array, threshold: float) -> Array:
    """You shrink by twice as much as you should. The half in front of the square cancels the 2 from its
    derivative.
    """
    return reference.soft_threshold(z, 2 * threshold)


@mistake
def clipped(z: Array, threshold: float) -> Array:
    """You clipped the entries to the threshold. That keeps exactly the part that the penalty takes away."""
    return np.clip(z, -threshold, threshold)


@mistake
def minimum_for_maximum(z: Array, threshold: float) -> Array:
    """You zero the large entries and keep something of the small ones. It should be the other way round."""
    return np.sign(z) * np.minimum(np.abs(z) - threshold, 0)


@mistake
def proportional_shrinkage(z: Array, threshold: float) -> Array:
    """You scale every entry by one factor, as a squared penalty would. An absolute penalty pulls with
    constant force.
    """
    return z / (1 + threshold)


@mistake
def proportional_shrinkage_doubled(z: Array, threshold: float) -> Array:
    """You minimised with a squared penalty, which scales every entry by one factor. This penalty is an
    absolute value.
    """
    return z / (1 + 2 * threshold)


@mistake
def whole_vector_shrunk(z: Array, threshold: float) -> Array:
    """You shrank the length of the whole vector. Each entry has a problem of its own."""
    return z * max(0.0, 1 - threshold / (float(np.linalg.norm(z)) or 1.0))


@mistake
@earns(0.5)
def max_over_the_array(z: Array, threshold: float) -> Array:
    """You took the largest value in the array: the 0 in np.max(a, 0) is an axis. np.maximum compares
    entry by entry.
    """
    return np.sign(z) * np.max(np.abs(z) - threshold, 0)


@mistake
def negated(z: Array, threshold: float) -> Array:
    """Your results have the opposite sign to z. Shrinking never changes a sign."""
    return -reference.soft_threshold(z, threshold)


@mistake
@earns(0.5)
def truncated_to_integers(z: Array, threshold: float) -> Array:
    """Your results are cut to whole numbers, as happens when they are stored in an integer array."""
    return np.trunc(reference.soft_threshold(z, threshold))


@corner_mistake
def zero_over_zero(z: Array, threshold: float) -> Array:
    """An entry that is exactly zero gives nan: you divide by its size. np.sign has no such trouble."""
    return z / np.abs(z) * np.maximum(np.abs(z) - threshold, 0)


@corner_mistake
def on_the_threshold(z: Array, threshold: float) -> Array:
    """An entry exactly on the threshold falls between your cases and is left as it is."""
    return np.where(np.abs(z) == threshold, z, reference.soft_threshold(z, threshold))


@corner_mistake
def overwrites_z(z: Array, threshold: float) -> Array:
    """You wrote the results into z, which changes the caller's array."""
    z -= np.clip(z, -threshold, threshold)
    return z
