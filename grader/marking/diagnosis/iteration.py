"""Recognising an iteration that heads for the right result, and stops before it is there."""

import numpy as np

from grader.cases.comparison import is_numeric
from grader.marking.diagnosis.samples import Observation, Sample

# Errors, as shares of the result's size.
_SETTLED = 1e-3
_NEAR = 0.1
_FAR = 0.3
_LEAST_CASES = 20


def stops_early(seen: list[Observation]) -> bool:
    """Only where checks judge an array and state none, which is how an iteration is tested.

    An iteration with a wrong limit is off on easy inputs too, or else is right on some and far off on others.
    """
    if any(item.call.expected or item.got.error or item.right.error for item in seen):
        return False
    samples = [item.sample() for item in seen]
    if len(samples) < _LEAST_CASES or not all(map(_are_comparable, samples)):
        return False
    errors = list(map(_error, samples))
    easy, most, nearly_all = np.quantile(errors, [0.2, 0.8, 0.97])
    # A fault at a corner has another cause if the iteration settles on all ordinary inputs.
    ordinary = [error for error, item in zip(errors, seen, strict=True) if item.check.kind == "core"]
    is_unsettled = max(ordinary) > _SETTLED
    # Some methods come near a zero and never land on it, however long they run.
    zeros = np.concatenate([item.got[item.right == 0] for item in samples])
    lands_on_zeros = 2 * np.count_nonzero(zeros) <= len(zeros)
    return bool(is_unsettled and lands_on_zeros and easy < _SETTLED and most < _NEAR and nearly_all < _FAR)


def _are_comparable(sample: Sample) -> bool:
    is_real = isinstance(sample.right, np.ndarray) and sample.right.dtype.kind == "f"
    is_shaped = is_real and is_numeric(sample.got) and np.shape(sample.got) == sample.right.shape
    return is_shaped and bool(np.isfinite(sample.got).all())


def _error(sample: Sample) -> float:
    return np.abs(sample.got - sample.right).max() / (np.abs(sample.right).max() or 1.0)
