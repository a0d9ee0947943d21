"""The sizes of a call's arguments, by the symbols that the task gives them, such as n and d."""

import functools
import re
from collections.abc import Sequence

import numpy as np

from grader.course.model import Exercise

Sizes = dict[str, tuple[int, str]]  # by symbol: its value, and an expression for it
_SHAPE = re.compile(r"(?<!\w)\(([A-Za-z],(?: [A-Za-z],?)*)\)")


def sizes_in(exercise: Exercise, names: Sequence[str], arguments: Sequence[object]) -> Sizes:
    """`names` are the student's own for the parameters."""
    stated, sizes = _stated_shapes(exercise), Sizes()
    for parameter, name, value in zip(exercise.parameters, names, arguments, strict=False):
        if isinstance(value, np.ndarray) and len(stated.get(parameter, ())) == value.ndim:
            for axis, symbol in enumerate(stated[parameter]):
                sizes.setdefault(symbol, (value.shape[axis], f"{name}.shape[{axis}]"))
    for parameter, name, value in zip(exercise.parameters, names, arguments, strict=False):
        if type(value) is int and all(value != size for size, _ in sizes.values()):
            sizes.setdefault(parameter, (value, name))
    return sizes


def in_symbols(shape: Sequence[int], sizes: Sizes) -> str:
    named = [_symbol(size, sizes) or str(size) for size in shape]
    return f"({', '.join(named)}{',' if len(shape) == 1 else ''})"


def has_symbols(shape: Sequence[int], sizes: Sizes) -> bool:
    return all(size == 1 or _symbol(size, sizes) for size in shape)


def _symbol(size: int, sizes: Sizes) -> str:
    """Empty for a size that no symbol, or more than one, stands for."""
    for endings in ({0: ""}, {1: " + 1", -1: " - 1"}):
        symbols = [
            symbol + endings[size - value] for symbol, (value, _) in sizes.items() if size - value in endings
        ]
        if symbols:
            return symbols[0] if len(symbols) == 1 and size > 1 else ""
    return ""


@functools.cache
def _stated_shapes(exercise: Exercise) -> dict[str, list[str]]:
    """From phrases such as `X is (n, d)`, `x and y are (n,)` and `w0 is the start, (d,)`."""
    text, start = " ".join(exercise.docstring.partition(">>>")[0].split()), 0
    stated: dict[str, list[str]] = {}
    for shape in _SHAPE.finditer(text):
        phrase, start = re.split(r"[.;] ", text[start : shape.start()])[-1], shape.end()
        if subjects := re.search(r"((?:\w+(?:, | and ))*\w+) (?:is|are)\b", phrase):
            for name in re.findall(r"\w+", subjects[1]):
                stated.setdefault(name, re.findall(r"\w", shape[1]))
    return stated
