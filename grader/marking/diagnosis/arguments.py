"""Patterns in which a function is right for other arguments than it was given."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.cases.calls import Answer, Call, Fault
from grader.cases.values import decode, encode
from grader.course.model import Exercise
from grader.marking.diagnosis.samples import Observation, Quantity, always, quantities
from grader.marking.explanation import Explanation, pattern

Misreading = Callable[[list[Any]], None]  # changes a list of arguments in place

_LEAST_VALUES = 3
_OF_A_NUMBER: dict[str, Callable] = {
    "off_by_one.more": lambda value: value + 1,
    "off_by_one.less": lambda value: value - 1,
}
_OF_A_FLOAT: dict[str, Callable] = {
    "argument_ignored.zero": lambda _: 0.0,
    "argument_ignored.one": lambda _: 1.0,
    "argument_squared": lambda value: value**2,
    "argument_rooted": lambda value: value**0.5,
    "argument_inverted": lambda value: 1 / value,
    "argument_negated": lambda value: -value,
    "argument_scaled.twice": lambda value: 2 * value,
    "argument_scaled.half": lambda value: value / 2,
}
_OF_AN_ARRAY: dict[str, Callable] = {
    "argument_ignored.zeros": np.zeros_like,
    "argument_negated": np.negative,
    "argument_reversed": lambda value: value[::-1],
    "argument_sorted": np.sort,
    "argument_transposed": np.transpose,
    "argument_squared": np.square,
    "argument_rooted": np.sqrt,
    "argument_unsigned": np.abs,
    "argument_centred": lambda value: value - value.mean(axis=0),
}
_CHANGES = {float: _OF_A_FLOAT | _OF_A_NUMBER, int: _OF_A_NUMBER, np.ndarray: _OF_AN_ARRAY}


def argument_pattern(exercise: Exercise, reference: Answer, seen: list[Observation]) -> Explanation | None:
    """`seen` starts with calls that went wrong, and holds none with a callable among its arguments."""
    fitting: dict[object, Explanation] = {}  # the first for each argument, or pair of them
    for blamed, explanation, misread in _misreadings(exercise, decode(seen[0].call.payload)):
        if blamed not in fitting and always(seen, _explains, misread, reference):
            fitting[blamed] = explanation
    if len(fitting) > 1:
        return pattern("argument_unclear", options=" Or: ".join(item.message for item in fitting.values()))
    return next(iter(fitting.values()), None)


def layout_pattern(exercise: Exercise, reference: Answer, seen: list[Observation]) -> Explanation | None:
    """For a function that takes a matrix the other way round. It may raise unless the matrix is square."""
    if not seen or any(item.case.mode == "live" for item in seen):
        return None
    # Errors look alike whatever their cause, so the evidence is in the wrong values.
    if sum(not item.got.error and item.is_wrong for item in seen) < _LEAST_VALUES:
        return None
    for at in matrix_positions(decode(seen[0].call.payload)):
        name = exercise.parameters[at]
        stated = re.search(rf"\b{name} is (\((\w+), (\w+)\))", " ".join(exercise.docstring.split()))
        if stated and stated[2] != stated[3] and always(seen, _explains, _transposing(at), reference):
            theirs = f"({stated[3]}, {stated[2]})"
            return pattern("convention.layout", name=name, theirs=theirs, ours=stated[1])
    return None


def matrix_positions(arguments: Sequence[object]) -> list[int]:
    return [at for at, value in enumerate(arguments) if isinstance(value, np.ndarray) and value.ndim == 2]


def _transposing(at: int) -> Misreading:
    def transpose(given: list[Any]) -> None:
        given[at] = given[at].T

    return transpose


def _explains(item: Observation, misread: Misreading, reference: Answer) -> bool:
    given = list(decode(item.call.payload))
    misread(given)
    if not all(np.isfinite(value).all() for value in given if isinstance(value, np.ndarray)):
        return False
    try:
        return item.behaves_like(reference.run([Call(encode(tuple(given)))])[0])
    except Fault:
        return False


def _misreadings(
    exercise: Exercise, example: tuple[Any, ...]
) -> Iterator[tuple[object, Explanation, Misreading]]:
    def swap(first: int, second: int, given: list[Any]) -> None:
        given[first], given[second] = given[second], given[first]

    def change(at: int, function: Callable, given: list[Any]) -> None:
        given[at] = function(given[at])

    def scale(at: int, size: Quantity, power: int, given: list[Any]) -> None:
        given[at] *= float(quantities(exercise, given)[size]) ** power

    names = exercise.parameters[: len(example)]
    for first, second in itertools.combinations(range(len(names)), 2):
        if type(example[first]) is type(example[second]):
            found = pattern("arguments_swapped", name=names[first], other=names[second])
            yield (first, second), found, functools.partial(swap, first, second)
    sizes = [quantity for quantity in quantities(exercise, example) if quantity.is_size]
    for at, name in enumerate(names):
        for key, function in _CHANGES.get(type(example[at]), {}).items():
            yield at, pattern(key, name=name), functools.partial(change, at, function)
        for size in sizes if type(example[at]) is float else ():
            for key, power in (("argument_size_factor.much", 1), ("argument_size_factor.little", -1)):
                found = pattern(key, name=name, quantity=size.name)
                yield at, found, functools.partial(scale, at, size, power)
