"""Wrong answers that can be made for any exercise."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.cases.comparison import difference
from grader.cases.model import Cases
from grader.cases.values import decode

NO_WORK: dict[str, Callable] = {
    "zero": lambda *_: 0.0,
    "one": lambda *_: 1.0,
    "its first argument": lambda *arguments: arguments[0],
    "NaN": lambda *_: float("nan"),
    "[]": lambda *_: [],
    "None": lambda *_: None,
    "zeros like its first argument": lambda *arguments: np.zeros_like(arguments[0]),
}

_DISTORTIONS: dict[str, Callable[[Any], Any]] = {
    "an added 1e-4": lambda value: value + 1e-4,
    "rounding to 3 decimals": lambda value: np.round(value, 3),
    "a trailing axis": lambda value: np.asarray(value)[..., None],
}


def near_misses(reference: Callable, cases: Cases) -> dict[str, Callable]:
    """The reference with its floating-point results slightly spoilt, in each way that changes any."""

    def spoilt(distort: Callable) -> Callable:
        return lambda *arguments: _each_float(reference(*arguments), distort)

    outcomes = [call.reference for check in cases.checks for case in check.cases for call in case.calls]
    results = [decode(outcome.value) for outcome in outcomes if outcome and outcome.value]
    return {
        name: spoilt(distort)
        for name, distort in _DISTORTIONS.items()
        if any(
            difference(_each_float(result, distort), result, rtol=0.0, nan_equal=True) for result in results
        )
    }


def _each_float(value: Any, distort: Callable) -> Any:
    if isinstance(value, tuple | list):
        return [_each_float(part, distort) for part in value]
    return distort(value) if np.asarray(value).dtype.kind == "f" else value
