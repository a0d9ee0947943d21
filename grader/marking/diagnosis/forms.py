"""Ways to read one part of the asked result out of a result that has another shape, order or container.

A reader sees the size of the right result and never its values, so it cannot add what the answer lacks.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from grader.cases.comparison import is_numeric, normalise
from grader.cases.values import Foreign
from grader.marking.diagnosis.samples import UNCOMPUTABLE, Sample

Reader = Callable[[Sample], Any]  # raises one of UNCOMPUTABLE where the result has no such place

_MOST_EXTRA = 3  # values beside those asked for; a longer list of guesses is no answer
_MOST_TEXT = 2000  # characters; the results of ordinary cases are short
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)( ?%)?")
_ORDERS: list[Callable] = [
    lambda piece: piece,
    lambda piece: _array(piece).T,
    lambda piece: np.flip(_array(piece), -1),
    lambda piece: _items(piece)[::-1],
]


def as_asked(sample: Sample, at: int) -> Any:
    """Part `at`, where it has the place and the shape that the task asks for."""
    got = sample.got
    if isinstance(sample.right, tuple):
        if not isinstance(got, list | np.ndarray) or len(got) != len(sample.right):
            raise ValueError("another number of parts")
        got = normalise(got[at])
    if not is_numeric(got) or np.shape(got) != np.shape(sample.right_parts[at]):
        raise ValueError("another shape")
    return got


def other_readers(example: Sample, at: int) -> list[Reader]:
    """Those that find something of the right size, the plainest first.

    The largest sample is the best example, since it has the fewest accidents of shape.
    """
    if isinstance(example.right, list):
        candidates = _record_readers()
    else:
        pairs = itertools.product(_ORDERS, _places(example, at))
        candidates = [functools.partial(_read, place, order, at) for order, place in pairs]
    return [reader for reader in candidates if reads_all(reader, [example])]


def reads_all(reader: Reader, samples: Iterable[Sample]) -> bool:
    try:
        for item in samples:
            reader(item)
    except UNCOMPUTABLE:
        return False
    return True


def as_they_come(sample: Sample) -> Any:
    """All the result's numbers as they come, cut into the parts that the task asks for."""
    places = range(len(sample.right_parts))
    parts = tuple(_read(functools.partial(_stretch, at, False), _ORDERS[0], at, sample) for at in places)
    return parts if isinstance(sample.right, tuple) else parts[0]


def first_of_a_few(sample: Sample) -> Any:
    """For a result of one part, as is the next."""
    return _read(lambda item: _follow(item.got, (0,), 1 + _MOST_EXTRA), _ORDERS[0], 0, sample)


def total(sample: Sample) -> Any:
    return normalise(_numbers(sample.got).reshape(-1, *np.shape(sample.right)).sum(axis=0))


def _read(place: Reader, order: Callable, at: int, sample: Sample) -> Any:
    right = np.asarray(sample.right_parts[at])
    found = _numbers(order(place(sample))).reshape(right.shape)
    return normalise(_whole(found) if right.dtype.kind in "iu" else found)


def _places(example: Sample, at: int) -> list[Reader]:
    """Where in a result the numbers of part `at` may be."""
    most = len(example.right_parts) + _MOST_EXTRA
    places: list[Reader] = [lambda item: item.got]
    for path in _paths(example.got, most):
        places.append(functools.partial(lambda path, item: _follow(item.got, path, most), path))
    # The end of a history, and the diagonal of a matrix of all pairs.
    places += [lambda item: _items(item.got)[-1], lambda item: _diagonal(item.got)]
    if isinstance(example.right, tuple):
        count = len(example.right)
        places.append(lambda item: _diagonal(_items(item.got)[at]))
        places += [functools.partial(_column, column) for column in range(count)]
        places += [functools.partial(_stretch, at, is_reversed) for is_reversed in (False, True)]
    return places


def _paths(value: Any, most: int, depth: int = 2) -> Iterator[tuple[int, ...]]:
    try:
        items = _items(value)
    except UNCOMPUTABLE:
        return
    for index, item in enumerate(items if depth and len(items) <= most else ()):
        yield (index,)
        yield from ((index, *rest) for rest in _paths(item, most, depth - 1))


def _follow(value: Any, path: tuple[int, ...], most: int) -> Any:
    for index in path:
        items = _items(value)
        if len(items) > most:
            raise ValueError("too many values")
        value = items[index]
    return value


def _column(column: int, sample: Sample) -> np.ndarray:
    """Where the result has a row of parts for each entry."""
    return _numbers(sample.got).reshape(-1, len(sample.right))[:, column]


def _stretch(at: int, is_reversed: bool, sample: Sample) -> np.ndarray:
    """Where the parts are joined end to end."""
    numbers, sizes = _numbers(sample.got), [np.size(part) for part in sample.right_parts]
    if len(numbers) != sum(sizes):
        raise ValueError("another size")
    start = sum(sizes[at + 1 :] if is_reversed else sizes[:at])
    return numbers[start : start + sizes[at]]


def _diagonal(value: Any) -> np.ndarray:
    matrix = np.asarray(value, float)
    if matrix.shape != (len(matrix),) * 2:
        raise ValueError("not square")
    return np.diagonal(matrix)


def _record_readers() -> list[Reader]:
    """For a list of records whose fields differ in length, such as pairs of index arrays."""

    def read(by_field: bool, step: int, sample: Sample) -> list[list[np.ndarray]]:
        records = [_items(record) for record in _items(sample.got)]
        rows = zip(*records, strict=True) if by_field else records
        return [[_field(field) for field in row][::step] for row in rows]

    return [functools.partial(read, by_field, step) for by_field in (False, True) for step in (1, -1)]


def _field(value: Any) -> np.ndarray:
    array = np.ravel(_items(value))
    return np.flatnonzero(array) if array.dtype == bool else _whole(array.astype(float))


def _whole(numbers: np.ndarray) -> np.ndarray:
    return numbers.astype(int) if np.array_equal(numbers, numbers.astype(int)) else numbers


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [
            float(number) / (100 if percent else 1) for number, percent in _NUMBER.findall(value[:_MOST_TEXT])
        ]
    if isinstance(value, Foreign):
        return list(value.contents)
    return list(value.values() if isinstance(value, dict) else value)


def _numbers(value: Any) -> np.ndarray:
    """All the numbers in a value, in the order in which they would be printed."""
    value = normalise(value)
    if is_numeric(value):
        return np.ravel(value).astype(float)
    if isinstance(value, list | dict | str | Foreign):
        return np.concatenate([[], *map(_numbers, _items(value))])
    return np.array([])


def _array(value: Any) -> np.ndarray:
    if isinstance(value, np.ndarray) and is_numeric(value) and value.ndim == 2:
        return np.squeeze(value.astype(float))
    rows = [_numbers(item) for item in _items(value)]
    return np.squeeze(np.array(rows))
