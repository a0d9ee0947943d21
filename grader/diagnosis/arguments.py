"""Patterns in which a function is right for other arguments than it was given."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course.model import Exercise
from grader.diagnosis.finding import Diagnosis, Observation
from grader.diagnosis.samples import quantities
from grader.testing.trial import local_runner
from grader.wire.values import decode, encode

Arguments = list[Any]
Misreading = tuple[str, str, Callable[[Arguments], Arguments]]

_OF_A_FLOAT: list[tuple[str, str, Callable[[float], float]]] = [
    ("argument_ignored", "{0} has no effect on your result: it behaves as if {0} were 0.", lambda _: 0.0),
    ("argument_ignored", "{0} has no effect on your result: it behaves as if {0} were 1.", lambda _: 1.0),
    ("argument_squared", "You square {0} once too often. Check what {0} stands for.", lambda value: value**2),
    ("argument_rooted", "You use the square root of {0} where {0} itself belongs.", lambda value: value**0.5),
    (
        "argument_inverted",
        "You divide by {0} where you should multiply, or the reverse.",
        lambda value: 1 / value,
    ),
    ("argument_negated", "{0} enters with the wrong sign.", lambda value: -value),
    ("argument_scaled", "{0} counts twice as much as it should.", lambda value: 2 * value),
    ("argument_scaled", "{0} counts half as much as it should.", lambda value: value / 2),
]
_OF_A_NUMBER: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("off_by_one", "It behaves as if {0} were one more than it is.", lambda value: value + 1),
    ("off_by_one", "It behaves as if {0} were one less than it is.", lambda value: value - 1),
]
_OF_AN_ARRAY: list[tuple[str, str, Callable[[np.ndarray], np.ndarray]]] = [
    ("argument_ignored", "{0} has no effect on your result: it behaves as if {0} were zero.", np.zeros_like),
    ("argument_negated", "{0} enters with the wrong sign.", np.negative),
    ("argument_reversed", "You take {0} in reverse order.", lambda value: value[::-1]),
    ("argument_sorted", "You sort {0}, but its order matters.", np.sort),
    ("argument_transposed", "You mix up the two axes of {0}.", np.transpose),
    ("argument_squared", "You square {0} once too often. Check what {0} stands for.", np.square),
    ("argument_rooted", "You use the square root of {0} where {0} itself belongs.", np.sqrt),
    ("argument_unsigned", "You lose the signs in {0}.", np.abs),
    (
        "argument_centred",
        "You centre {0}, which the task does not ask for.",
        lambda value: value - value.mean(axis=0),
    ),
]


def argument_pattern(exercise: Exercise, reference: Callable, seen: list[Observation]) -> Diagnosis | None:
    """`seen` starts with calls that went wrong, and holds none with a callable among its arguments."""
    run = local_runner(reference)

    def explains(item: Observation, misread: Callable[[Arguments], Arguments]) -> bool:
        try:
            given = tuple(misread(list(decode(item.call.payload))))
            if not all(np.isfinite(value).all() for value in given if isinstance(value, np.ndarray)):
                return False
            (outcome,) = run([encode(given)], [])
        except (ValueError, TypeError, LookupError, ArithmeticError):
            return False
        return item.behaves_like(outcome)

    for name, message, misread in _misreadings(exercise, decode(seen[0].call.payload)):
        if all(explains(item, misread) for item in seen):
            return Diagnosis(name, message)
    return None


def _misreadings(exercise: Exercise, example: tuple[Any, ...]) -> Iterator[Misreading]:
    names = exercise.parameters[: len(example)]
    for first, second in itertools.combinations(range(len(names)), 2):
        if type(example[first]) is type(example[second]):
            message = f"{names[first]} and {names[second]} have changed roles."
            yield "arguments_swapped", message, _swapping(first, second)
    sizes = [name for name in quantities(exercise, example) if name.startswith("the ")]
    for at, name in enumerate(names):
        kind = type(example[at])
        laws: Any = {float: _OF_A_FLOAT + _OF_A_NUMBER, int: _OF_A_NUMBER, np.ndarray: _OF_AN_ARRAY}.get(
            kind, []
        )
        for pattern, message, law in laws:
            yield pattern, message.format(name), _changing(at, law)
        for size, power in itertools.product(sizes if kind is float else [], (1, -1)):
            message = (
                f"{name} counts too {'much' if power > 0 else 'little'}, by a factor of {size}. "
                "Check whether it is weighed against a sum or a mean."
            )
            yield "argument_size_factor", message, _scaling(exercise, at, size, power)


def _swapping(first: int, second: int) -> Callable[[Arguments], Arguments]:
    return lambda given: [given[{first: second, second: first}.get(at, at)] for at in range(len(given))]


def _changing(at: int, law: Callable[[Any], Any]) -> Callable[[Arguments], Arguments]:
    return lambda given: [*given[:at], law(given[at]), *given[at + 1 :]]


def _scaling(exercise: Exercise, at: int, size: str, power: int) -> Callable[[Arguments], Arguments]:
    def misread(given: Arguments) -> Arguments:
        factor = float(quantities(exercise, tuple(given))[size]) ** power
        return _changing(at, lambda value: value * factor)(given)

    return misread
