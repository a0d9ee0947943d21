"""The one strict comparison: type, then shape, then finiteness, then value."""

import builtins
import math
from typing import Any

import numpy as np

from grader.wire.messages import Outcome
from grader.wire.values import Foreign, decode

RTOL = 1e-6
FLOOR = 1e-9  # of the problem's scale: what a true zero may come out as
_NUMBERS = frozenset({float, int, bool})
_SEQUENCES = (list, tuple)
_NOT_FINITE = "holds nan or inf where it should not"
_DIFFERENT = "has the wrong value"


def normalise(value: Any) -> Any:
    """A Python number, an array for a rectangular nest of numbers, a list for a ragged one."""
    kind = type(value)
    if kind is float or (kind is np.ndarray and value.ndim and value.dtype.kind != "c"):
        return value
    if kind is int:
        return value if value.bit_length() < 1000 else math.inf if value > 0 else -math.inf
    if isinstance(value, _SEQUENCES):
        items = list(map(normalise, value))
        for item in items:
            if not is_numeric(item) or getattr(item, "shape", ()) != getattr(items[0], "shape", ()):
                return items
        array = np.array(items)
        return array.astype(float) if array.dtype == object else array
    if isinstance(value, np.ndarray | np.generic | complex):
        array = np.asarray(value)
        # A general eigenvalue routine can give a real answer a complex type.
        if array.dtype.kind == "c" and (abs(array.imag) <= FLOOR * abs(array).max(initial=0)).all():
            array = array.real
        return array if array.ndim else array.item()
    return value


def is_numeric(value: object) -> bool:
    return type(value) in _NUMBERS or (isinstance(value, np.ndarray) and value.dtype.kind in "biuf")


def difference(got: Any, expected: Any, scale: Any = 0.0, rtol: float = RTOL, nan_equal: bool = False) -> str:
    """How `got` falls short, to follow "The result ..."; empty if it does not."""
    if type(scale) is tuple and type(expected) is not tuple:
        scale = max(scale)
    if type(got) is float and type(expected) is float and math.isfinite(expected):
        size = abs(expected)
        if abs(got - expected) <= allowance(size, max(scale, size), rtol):
            return ""
    if type(expected) is not tuple:
        got, expected = normalise(got), normalise(expected)
    if type(expected) in (tuple, list):
        return _parts_difference(got, expected, scale, rtol, nan_equal)
    if not is_numeric(expected):
        return "" if type(got) is type(expected) and got == expected else _DIFFERENT
    if not is_numeric(got):
        return f"is {describe(got)}, not {describe(expected)}"
    if getattr(got, "shape", ()) != getattr(expected, "shape", ()):
        return f"is {describe(got)}, not {describe(expected)}"
    return _array_difference(np.asarray(got, float), np.asarray(expected, float), scale, rtol, nan_equal)


def allowance(size: Any, scale: Any, rtol: Any) -> Any:
    """How far a number of this size may be off, in a problem of this scale."""
    return rtol * size + FLOOR * scale


def part_scales(scale: Any, count: int) -> tuple[float, ...]:
    """A scale for each of `count` parts."""
    if type(scale) is not tuple:
        return (scale,) * count
    return scale if len(scale) == count else (max(scale),) * count


def outcome_difference(got: Outcome, expected: Outcome, scale: Any = 0.0, rtol: float = RTOL) -> str:
    """A sentence on how a call's outcome falls short; empty if it does not."""
    if expected.error is not None:
        wanted = expected.error.kind
        if got.error is None:
            return f"It should raise {wanted} here, but it returned a value."
        kind = getattr(builtins, got.error.kind, None)
        right_kind = isinstance(kind, type) and issubclass(kind, getattr(builtins, wanted))
        return "" if right_kind else f"It should raise {wanted} here, but it raised {got.error.name}."
    if got.error is not None:
        return f"It raised {got.error.name}."
    problem = difference(decode(got.value), decode(expected.value), scale, rtol)
    return problem and f"The result {problem}."


def describe(value: object) -> str:
    if value is None:
        return "None"
    if type(value) in _NUMBERS:
        return "a single number"
    if isinstance(value, np.ndarray):
        return f"{'a complex' if value.dtype.kind == 'c' else 'an'} array of shape {value.shape}"
    if isinstance(value, list | tuple):
        return f"a sequence of {len(value)} parts"
    return f"an object of type {value.type_name if isinstance(value, Foreign) else type(value).__name__}"


def _parts_difference(got: Any, expected: Any, scale: Any, rtol: float, nan_equal: bool) -> str:
    is_sequence = isinstance(got, list | tuple) or (isinstance(got, np.ndarray) and got.ndim > 0)
    if not is_sequence or len(got) != len(expected):
        return f"is {describe(normalise(got))}, not {describe(expected)}"
    scales = part_scales(scale, len(expected))
    for number, parts in enumerate(zip(got, expected, scales, strict=True), 1):
        if problem := difference(*parts, rtol, nan_equal):
            return f"has, in part {number} of {len(expected)}, {problem.partition(' ')[2]}"
    return ""


def _array_difference(
    got: np.ndarray, expected: np.ndarray, scale: float, rtol: float, nan_equal: bool
) -> str:
    size = np.abs(expected)
    # On a few numbers, argmax and count_nonzero take a fraction of the time of max and all.
    largest = size.item(size.argmax()) if size.size else 0.0
    if not math.isfinite(largest):
        finite = np.isfinite(expected)
        if not np.array_equal(got[~finite], expected[~finite], equal_nan=nan_equal):
            return _NOT_FINITE if np.isnan(got).any() else _DIFFERENT
        return _array_difference(got[finite], expected[finite], scale, rtol, nan_equal)
    if np.count_nonzero(np.abs(got - expected) <= allowance(size, max(scale, largest), rtol)) == size.size:
        return ""
    return _DIFFERENT if np.isfinite(got).all() else _NOT_FINITE
