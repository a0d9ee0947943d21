"""A function's results beside the right ones, in a form that is easy to relate."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.course.model import Exercise
from grader.diagnosis.finding import Observation
from grader.testing.comparison import difference, normalise
from grader.wire.values import decode

LEAST_WRONG = 3  # fewer samples than this fit almost any pattern


@dataclass
class Sample:
    got: Any
    right: Any
    quantities: dict[str, float]  # the call's sizes and single numbers, by how a sentence names them
    scale: Any
    rtol: float

    def fits(self, got: Any, expected: Any) -> bool:
        return not difference(got, expected, self.scale, self.rtol)

    @property
    def is_wrong(self) -> bool:
        return not self.fits(self.got, self.right)

    def part(self, got_at: int, right_at: int) -> "Sample":
        scale = self.scale[right_at] if isinstance(self.scale, tuple) else self.scale
        return Sample(
            normalise(self.got[got_at]), normalise(self.right[right_at]), self.quantities, scale, self.rtol
        )


def samples_of(exercise: Exercise, seen: list[Observation]) -> list[Sample]:
    """Of the calls in which both functions returned."""
    samples = []
    for item in seen:
        if not item.got.error and not item.right.error:
            right = decode(item.right.value)
            right = right if isinstance(right, tuple) else normalise(right)
            named = quantities(exercise, decode(item.call.payload, lambda _: print))
            samples.append(
                Sample(normalise(decode(item.got.value)), right, named, item.call.scale, item.rtol)
            )
    return samples


def quantities(exercise: Exercise, arguments: tuple[Any, ...]) -> dict[str, float]:
    found: dict[str, float] = {}
    for name, value in zip(exercise.parameters, arguments, strict=False):
        if isinstance(value, np.ndarray) and value.ndim == 2:
            found[f"the number of rows of {name}"], found[f"the number of columns of {name}"] = value.shape
        elif isinstance(value, list | tuple) or np.ndim(value) == 1:
            found[f"the length of {name}"] = len(value)
        elif isinstance(value, int | float | np.number):
            found[name] = float(value)
    return found


def always(samples: list[Sample], holds: Callable[..., object], *extra: object) -> bool:
    """A relation that cannot even be computed does not hold."""
    try:
        return all(holds(item, *extra) for item in samples)
    except (ValueError, TypeError, LookupError, ArithmeticError):
        return False
