"""A function's results beside the right ones, in forms that are easy to relate."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from grader.cases.calls import Outcome
from grader.cases.comparison import difference, normalise, outcome_difference
from grader.cases.model import Case, Check, RecordedCall
from grader.cases.values import decode
from grader.course.model import Exercise
from grader.marking.checks import CheckRun

_LOOSE_RTOL = 1e-3  # for calls that have no stated tolerance, such as an iteration's
UNCOMPUTABLE = (ValueError, TypeError, LookupError, ArithmeticError)


@dataclass(slots=True, eq=False)
class Observation:
    """One recorded call, with the student's outcome and the right one."""

    check: Check
    case: Case
    position: int
    call: RecordedCall
    got: Outcome
    right: Outcome

    @property
    def rtol(self) -> float:
        return _rtol(self.call)

    @property
    def is_wrong(self) -> bool:
        return bool(outcome_difference(self.got, self.right, self.call.scale, self.rtol))

    def sample(self) -> "Sample":
        return sample_from(self.got, self.right, self.call)

    def behaves_like(self, other: Outcome) -> bool:
        got = self.got
        if got.error or other.error:
            return bool(got.error and other.error and got.error.kind == other.error.kind)
        if got.effects != other.effects:
            return False
        return got.value == other.value or not difference(
            decode(got.value), decode(other.value), self.call.scale, self.rtol, nan_equal=True
        )


class Quantity(NamedTuple):
    """A number that a result may depend on: a size of an argument, or an argument itself."""

    name: str
    is_size: bool


@dataclass
class Sample:
    """An observation in which both functions returned, decoded."""

    got: Any
    right: Any
    quantities: dict[Quantity, float]
    scale: Any
    rtol: float

    @property
    def right_parts(self) -> tuple[Any, ...]:
        return self.right if isinstance(self.right, tuple) else (self.right,)

    def fits(self, got: Any, expected: Any) -> bool:
        return not difference(got, expected, self.scale, self.rtol)

    def part(self, got_at: int, right_at: int) -> "Sample":
        return self.of_part(normalise(self.got[got_at]), right_at)

    def of_part(self, got: Any, at: int) -> "Sample":
        """`got` beside one part of the right result."""
        has_own_scale = isinstance(self.right, tuple) and isinstance(self.scale, tuple)
        scale = self.scale[at] if has_own_scale else self.scale
        return Sample(got, self.right_parts[at], self.quantities, scale, self.rtol)


def observations(runs: list[CheckRun]) -> list[Observation]:
    found = []
    for run in runs:
        for case, outcomes in run.seen:
            # In a live case, later calls may depend on earlier answers.
            calls = case.calls[:1] if case.mode == "live" else case.calls
            for position, (call, got) in enumerate(zip(calls, outcomes, strict=False)):
                if right := call.expected or call.reference:
                    found.append(Observation(run.check, case, position, call, got, right))
    return found


def sample_of(exercise: Exercise, item: Observation) -> Sample:
    return replace(item.sample(), quantities=quantities(exercise, decode(item.call.payload, lambda _: print)))


def sample_from(got: Outcome, right: Outcome, call: RecordedCall) -> Sample:
    return Sample(normalise(decode(got.value)), right_value(right.value), {}, call.scale, _rtol(call))


@functools.lru_cache(maxsize=4096)  # every student meets the same ones
def right_value(encoded: bytes) -> Any:
    value = decode(encoded)
    return tuple(map(normalise, value)) if isinstance(value, tuple) else normalise(value)


def _rtol(call: RecordedCall) -> float:
    return call.rtol if call.expected else _LOOSE_RTOL


def quantities(exercise: Exercise, arguments: Any) -> dict[Quantity, float]:
    found: dict[Quantity, float] = {}
    for name, value in zip(exercise.parameters, arguments, strict=False):
        if isinstance(value, np.ndarray) and value.ndim == 2:
            found[Quantity(f"the number of rows of {name}", is_size=True)] = value.shape[0]
            found[Quantity(f"the number of columns of {name}", is_size=True)] = value.shape[1]
        elif isinstance(value, list | tuple) or np.ndim(value) == 1:
            found[Quantity(f"the length of {name}", is_size=True)] = len(value)
        elif isinstance(value, int | float | np.number):
            found[Quantity(name, is_size=False)] = float(value)
    return found


def always(samples: list[Any], holds: Callable[..., object], *extra: object) -> bool:
    """A relation that cannot even be computed does not hold."""
    try:
        return all(holds(item, *extra) for item in samples)
    except UNCOMPUTABLE:
        return False
