"""How exactly some numbers give the right ones. Each sample holds two arrays of one shape."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

import numpy as np

from grader.cases.comparison import FLOOR
from grader.marking.diagnosis.samples import Sample

# 3.14 for pi, or 1.41 for the root of 2, is this far off in a typical result and in the worst.
_TYPICAL_ERROR = 3e-3
_WORST_ERROR = 2e-2
_MOST_DECIMALS = 9
_COARSEST_ROUNDING = 0.05  # to one decimal


class Precision(NamedTuple):
    kind: Literal["exact", "rounded", "imprecise"]
    holds: Callable[[Sample], bool]  # whether another sample is as near as that


def precision_of(candidates: Iterable[Sample]) -> Precision | None:
    """None where the numbers are wrong, and not only short of digits. One that is far off settles that."""
    samples, is_exact = [], True
    for item in candidates:
        samples.append(item)
        if not _is_exact(item):
            is_exact = False
            if not is_near(item):
                return None
    if is_exact:
        return Precision("exact", _is_exact)
    # A constant is what any small enough value rounds to.
    if len({np.ravel(item.got).tobytes() for item in samples}) == 1:
        return None
    return _rounded(samples) or _imprecise(samples)


def is_near(sample: Sample) -> bool:
    """At the coarsest precision that counts."""
    if _is_exact(sample) or _is_within(sample, _WORST_ERROR * _size(sample)):
        return True
    return _is_within(sample, _COARSEST_ROUNDING) and _has_decimals(
        np.asarray(sample.got, float), _MOST_DECIMALS
    )


def _is_exact(sample: Sample) -> bool:
    return sample.fits(sample.got, sample.right)


def _rounded(samples: list[Sample]) -> Precision | None:
    numbers = np.concatenate([np.ravel(item.got) for item in samples]).astype(float)
    shown = (count for count in range(_MOST_DECIMALS + 1) if _has_decimals(numbers, count))
    # Whole numbers have lost too much to show that the formula is right.
    if not (decimals := next(shown, 0)):
        return None
    unit = 10.0**-decimals
    tests: list[Callable[[Sample], bool]] = [
        lambda item: _is_within(item, unit / 2),
        lambda item: decimals > 1 and _is_within(item, unit) and _is_cut_short(item),
    ]
    return next((Precision("rounded", test) for test in tests if all(map(test, samples))), None)


def _has_decimals(numbers: np.ndarray, count: int) -> bool:
    return np.allclose(numbers, numbers.round(count), rtol=1e-13, atol=0, equal_nan=True)


def _is_cut_short(sample: Sample) -> bool:
    return bool(np.all(np.abs(sample.got) <= np.abs(sample.right) * (1 + sample.rtol)))


def _imprecise(samples: list[Sample]) -> Precision | None:
    errors = [_error(item) for item in samples]
    shares = [error / (_largest(item.right) or 1.0) for error, item in zip(errors, samples, strict=True)]
    if not (np.median(shares) <= _TYPICAL_ERROR and np.quantile(shares, 0.9) <= _WORST_ERROR):
        return None
    if not all(_is_within(item, _WORST_ERROR * _size(item)) for item in samples):
        return None
    # Rounding on the way leaves an error that does not shrink with the result.
    return Precision("imprecise", lambda item: _is_within(item, max(_WORST_ERROR * _size(item), *errors)))


def _is_within(sample: Sample, allowance: float) -> bool:
    allowance += FLOOR * _size(sample)
    return bool(np.allclose(sample.got, sample.right, rtol=sample.rtol, atol=allowance))


def _error(sample: Sample) -> float:
    got, right = np.asarray(sample.got, float), np.asarray(sample.right, float)
    return float(np.max(np.abs(got - right), where=got != right, initial=0))


def _size(sample: Sample) -> float:
    """That of the terms, where they can cancel in the result."""
    return max(_largest(sample.right), float(np.max(sample.scale)))


def _largest(numbers: np.ndarray) -> float:
    return float(np.max(np.abs(numbers), where=np.isfinite(numbers), initial=0))
