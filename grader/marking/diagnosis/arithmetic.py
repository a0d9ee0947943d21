"""Patterns in which the result is a simple function of the right one."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.marking.diagnosis.precision import precision_of
from grader.marking.diagnosis.samples import UNCOMPUTABLE, Quantity, Sample, always
from grader.marking.explanation import Explanation, pattern
from grader.messages import say

_FUNCTIONS: list[tuple[str, Callable]] = [
    ("wrong_sign", np.negative),
    ("squared", np.square),
    ("square_root", np.sqrt),
    ("reciprocal", lambda right: 1 / right),
    ("complement", lambda right: 1 - right),
    ("not_logged", np.exp),
    ("logged", np.log),
    ("sign_lost", np.abs),
    ("clipped", lambda right: np.maximum(right, 0)),
    ("inverted", np.linalg.inv),
    ("truncated", np.floor),
    ("truncated", np.trunc),
    ("log_base.two", lambda right: right / math.log(2)),
    ("log_base.ten", lambda right: right / math.log(10)),
    ("percentage", lambda right: 100 * right),
]
_FACTORS: dict[str, list[Callable]] = {
    "size_factor.grows": [lambda q: q],
    "size_factor.shrinks": [lambda q: 1 / q],
    "size_factor.square": [lambda q: q**2, lambda q: q**-2],
    "size_factor.root": [lambda q: q**0.5, lambda q: q**-0.5],
    "size_factor.miscounted": [
        lambda q: q / (q - 1),
        lambda q: q / (q + 1),
        lambda q: (q - 1) / q,
        lambda q: (q + 1) / q,
    ],
}
_TERMS: list[Callable] = [lambda q: q, lambda q: q**2, lambda q: 1 / q, math.sqrt, math.log]


def arithmetic_pattern(samples: list[Sample]) -> Explanation | None:
    """`samples` holds only arrays, each result of the right shape."""
    for key, function in _FUNCTIONS:
        if always(samples, lambda item, function: item.fits(item.got, function(item.right)), function):
            return pattern(key)
    precision = precision_of(samples)
    if always(samples, _is_whole) or (precision and precision.kind == "rounded"):
        return pattern("rounded")
    if precision:
        return pattern("imprecise")
    if factor := _factor(samples, lambda _: 1.0):
        return pattern("constant_factor", say("factor", value=factor))
    if offset := _offset(samples, lambda _: 1.0):
        return pattern("constant_offset", say("offset", value=offset))
    for quantity in samples[0].quantities:
        if found := _dependence(samples, quantity):
            return found
    return None


def _dependence(samples: list[Sample], quantity: Quantity) -> Explanation | None:
    def of_quantity(function: Callable) -> Callable[[Sample], float]:
        return lambda item: function(item.quantities[quantity])

    if len({item.quantities.get(quantity) for item in samples}) < 3:
        return None
    for key, functions in _FACTORS.items():
        if any(_factor(samples, of_quantity(function)) for function in functions):
            return pattern(key if quantity.is_size else "parameter_factor", quantity=quantity.name)
    if any(_offset(samples, of_quantity(function)) for function in _TERMS):
        return pattern("missing_term", quantity=quantity.name)
    return None


def _is_whole(sample: Sample) -> bool:
    return np.array_equal(sample.got, np.round(sample.right))


def _factor(samples: list[Sample], weight: Callable[[Sample], float]) -> float | None:
    """The c for which each result is c * weight * the right one."""
    return _fitted_constant(samples, lambda item: 0.0, lambda item: weight(item) * item.right)


def _offset(samples: list[Sample], weight: Callable[[Sample], float]) -> float | None:
    """The c for which each result is the right one + c * weight."""
    return _fitted_constant(
        samples, lambda item: item.right, lambda item: weight(item) * np.ones_like(item.right)
    )


def _fitted_constant(
    samples: list[Sample], base: Callable[[Sample], Any], unit: Callable[[Sample], Any]
) -> float | None:
    """The c, not 0, for which each result is base + c * unit."""
    estimates = []
    for item in samples[:: max(1, len(samples) // 5)]:
        try:
            step = np.ravel(unit(item))
            estimates.append(float(np.ravel(item.got - base(item)) @ step / (step @ step)))
        except UNCOMPUTABLE:
            continue
    finite = sorted(filter(math.isfinite, estimates))
    constant = finite[len(finite) // 2] if finite else 0.0
    fits = constant and always(samples, lambda item: item.fits(item.got, base(item) + constant * unit(item)))
    return constant if fits else None
