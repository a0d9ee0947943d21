"""Patterns in which the result is a simple function of the right one."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.diagnosis.finding import Diagnosis
from grader.diagnosis.samples import Sample, always
from grader.testing.comparison import difference

_FUNCTIONS: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("wrong_sign", "The size is right, but the sign is the opposite.", np.negative),
    ("squared", "This is the square of what is asked for.", np.square),
    ("square_root", "This is the square root of what is asked for.", np.sqrt),
    (
        "reciprocal",
        "This is the reciprocal of what is asked for: a ratio is upside down.",
        lambda right: 1 / right,
    ),
    ("complement", "This is one minus what is asked for.", lambda right: 1 - right),
    ("not_logged", "The task asks for the logarithm of what you return.", np.exp),
    ("logged", "This is the logarithm of what is asked for.", np.log),
    ("sign_lost", "The size is right, but negative values come out positive.", np.abs),
    ("clipped", "Negative values come out as zero. They should be kept.", lambda right: np.maximum(right, 0)),
    ("inverted", "This is the inverse of the matrix that is asked for.", np.linalg.inv),
    ("truncated", "The fraction is cut off. Look for `//`, `int` or an array of integers.", np.floor),
    ("truncated", "The fraction is cut off. Look for `//`, `int` or an array of integers.", np.trunc),
    (
        "log_base",
        "This uses logarithms to base 2. They should be natural.",
        lambda right: right / math.log(2),
    ),
    (
        "log_base",
        "This uses logarithms to base 10. They should be natural.",
        lambda right: right / math.log(10),
    ),
    ("percentage", "This is a percentage. The task asks for a fraction.", lambda right: 100 * right),
]
_MISCOUNTED = "It is off by a factor that comes from miscounting {} by one."
_FACTORS: list[tuple[str, Callable[[float], float]]] = [
    (
        "It is off by a factor that grows with {}. Is there a sum where a mean belongs?",
        lambda q: q,
    ),
    (
        "It is off by a factor that shrinks with {}. Is there a mean where a sum belongs?",
        lambda q: 1 / q,
    ),
    ("It is off by a factor that depends on the square of {}.", lambda q: q**2),
    ("It is off by a factor that depends on the square of {}.", lambda q: q**-2),
    ("It is off by a factor that depends on the square root of {}.", lambda q: q**0.5),
    ("It is off by a factor that depends on the square root of {}.", lambda q: q**-0.5),
    (_MISCOUNTED, lambda q: q / (q - 1)),
    (_MISCOUNTED, lambda q: q / (q + 1)),
    (_MISCOUNTED, lambda q: (q - 1) / q),
    (_MISCOUNTED, lambda q: (q + 1) / q),
]
_TERMS: list[Callable[[float], float]] = [lambda q: q, lambda q: q**2, lambda q: 1 / q, math.sqrt, math.log]
_NEAR = 1e-3


def arithmetic_pattern(samples: list[Sample]) -> Diagnosis | None:
    """`samples` holds only numbers and arrays, each result of the right shape."""
    for name, message, function in _FUNCTIONS:
        if always(samples, lambda item, function: item.fits(item.got, function(item.right)), function):
            return Diagnosis(name, message)
    for digits in range(7):
        if always(samples, _is_rounded, digits):
            return Diagnosis("rounded", "The result is rounded. Return it at full precision.")
    if (factor := _factor(samples, lambda _: 1.0)) is not None:
        message = "It is the right answer times a constant. Check each constant factor in your derivation."
        return Diagnosis("constant_factor", message, f"The factor is {factor:.6g}.")
    if (offset := _offset(samples, lambda _: 1.0)) is not None:
        message = "It is the right answer plus a constant. A constant term is missing, or is one too many."
        return Diagnosis("constant_offset", message, f"The difference is {offset:.6g}.")
    for quantity in samples[0].quantities:
        if found := _dependence(samples, quantity):
            return found
    if always(samples, lambda item: not difference(item.got, item.right, 1e4 * item.scale, _NEAR)):
        message = "It is close, but not exact. Look for an approximation or a small added number."
        return Diagnosis("imprecise", message)
    return None


def _dependence(samples: list[Sample], quantity: str) -> Diagnosis | None:
    if len({item.quantities.get(quantity) for item in samples}) < 3:
        return None
    is_size = quantity.startswith("the ")
    for message, law in _FACTORS:
        if _factor(samples, _of(quantity, law)) is not None:
            message = message if is_size else "It is off by a factor that depends only on {}."
            return Diagnosis("size_factor" if is_size else "parameter_factor", message.format(quantity))
    for law in _TERMS:
        if _offset(samples, _of(quantity, law)) is not None:
            message = f"All is right but for one term, which depends only on {quantity}."
            return Diagnosis("missing_term", f"{message} It is missing, one too many, or wrongly weighted.")
    return None


def _of(quantity: str, law: Callable[[float], float]) -> Callable[[Sample], float]:
    return lambda item: law(item.quantities[quantity])


def _is_rounded(sample: Sample, digits: int) -> bool:
    return bool(np.all(np.abs(sample.got - np.round(sample.right, digits)) <= 1e-12 * np.abs(sample.got)))


def _factor(samples: list[Sample], law: Callable[[Sample], float]) -> float | None:
    """The c for which each result is c * law * the right one."""
    return _constant(samples, lambda item: 0.0, lambda item: law(item) * item.right)


def _offset(samples: list[Sample], law: Callable[[Sample], float]) -> float | None:
    """The c for which each result is the right one + c * law."""
    return _constant(samples, lambda item: item.right, lambda item: law(item) * np.ones_like(item.right))


def _constant(
    samples: list[Sample], base: Callable[[Sample], Any], unit: Callable[[Sample], Any]
) -> float | None:
    estimates = []
    for item in samples[:: max(1, len(samples) // 5)]:
        try:
            step = np.ravel(unit(item))
            estimates.append(float(np.ravel(item.got - base(item)) @ step / (step @ step)))
        except (ValueError, TypeError, LookupError, ArithmeticError):
            continue
    finite = sorted(filter(math.isfinite, estimates))
    constant = finite[len(finite) // 2] if finite else 0.0
    fits = constant and always(samples, lambda item: item.fits(item.got, base(item) + constant * unit(item)))
    return constant if fits else None
