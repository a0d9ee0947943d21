"""The one comparison: type, then shape, then finiteness, then value."""

import builtins
import functools
import math
from typing import Any, Literal, NamedTuple

import numpy as np

from grader.cases.calls import Outcome
from grader.cases.values import Foreign, decode
from grader.messages import say

RTOL = 1e-6
FLOOR = 1e-9  # of the problem's scale: what a true zero may come out as
_NUMBERS = frozenset({float, int, bool})
_decode_once = functools.lru_cache(maxsize=4096)(decode)  # every student meets the same expected values


class Difference(NamedTuple):
    kind: Literal["form", "finiteness", "value", "returned", "raised", "other_error"]
    got: str = ""
    expected: str = ""
    parts: tuple[tuple[int, int], ...] = ()  # which part of how many, outermost first

    def sentence(self, subject: str = "The result") -> str:
        key = f"part_differs.{self.kind}" if self.parts else f"differs.{self.kind}"
        parts = ", ".join(f"in part {number} of {count}" for number, count in self.parts)
        return say(key, subject=subject, got=self.got, expected=self.expected, parts=parts)


def outcome_difference(
    got: Outcome, expected: Outcome, scale: Any = 0.0, rtol: float = RTOL
) -> Difference | None:
    if expected.error is not None:
        wanted = expected.error.kind
        if got.error is None:
            return Difference("returned", expected=wanted)
        kind = getattr(builtins, got.error.kind, None)
        is_right_kind = isinstance(kind, type) and issubclass(kind, getattr(builtins, wanted))
        return None if is_right_kind else Difference("other_error", got.error.name, wanted)
    if got.error is not None:
        return Difference("raised", got.error.name)
    return difference(decode(got.value), _decode_once(expected.value), scale, rtol)


def difference(
    got: Any, expected: Any, scale: Any = 0.0, rtol: float = RTOL, nan_equal: bool = False
) -> Difference | None:
    """How `got` falls short, if it does. The parts of a tuple may each have a scale."""
    if type(expected) is not tuple:
        got, expected = normalise(got), normalise(expected)
        scale = max(scale) if type(scale) is tuple else scale
    if type(expected) in (tuple, list):
        return _parts_difference(got, expected, scale, rtol, nan_equal)
    if not is_numeric(expected):
        return None if type(got) is type(expected) and got == expected else Difference("value")
    if not is_numeric(got) or getattr(got, "shape", ()) != getattr(expected, "shape", ()):
        return Difference("form", describe(got), describe(expected))
    return _numbers_difference(_numbers(got), _numbers(expected), scale, rtol, nan_equal)


def normalise(value: Any) -> Any:
    """A Python number, an array for a rectangular nest of numbers, a list for a ragged one."""
    kind = type(value)
    if kind is float or (kind is np.ndarray and value.ndim and value.dtype.kind != "c"):
        return value
    if kind is int and value.bit_length() >= 1000:
        return math.inf if value > 0 else -math.inf
    if isinstance(value, list | tuple):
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


def _parts_difference(got: Any, expected: Any, scale: Any, rtol: float, nan_equal: bool) -> Difference | None:
    count = len(expected)
    is_sequence = isinstance(got, list | tuple) or (isinstance(got, np.ndarray) and got.ndim > 0)
    if not is_sequence or len(got) != count:
        return Difference("form", describe(normalise(got)), describe(expected))
    if type(scale) is not tuple or len(scale) != count:
        scale = (max(scale) if type(scale) is tuple else scale,) * count
    for at in range(count):
        if found := difference(got[at], expected[at], scale[at], rtol, nan_equal):
            return found._replace(parts=((at + 1, count), *found.parts))
    return None


def _numbers(value: Any) -> list[float]:
    """Results are small, and on a few numbers plain Python is several times as fast as NumPy."""
    return value.ravel().tolist() if isinstance(value, np.ndarray) else [value]


def _numbers_difference(
    got: list[float], expected: list[float], scale: float, rtol: float, nan_equal: bool
) -> Difference | None:
    floor = None
    for ours, theirs in zip(expected, got, strict=True):
        if abs(theirs - ours) <= rtol * abs(ours) < math.inf or theirs == ours:
            continue
        floor = floor or FLOOR * max([scale, *map(abs, filter(math.isfinite, expected))])
        if abs(theirs - ours) <= rtol * abs(ours) + floor < math.inf:
            continue
        if not (nan_equal and math.isnan(ours) and math.isnan(theirs)):
            pairs = zip(expected, got, strict=True)
            breaks_down = any(math.isnan(b) or (math.isinf(b) and math.isfinite(a)) for a, b in pairs)
            return Difference("finiteness" if breaks_down else "value")
    return None
