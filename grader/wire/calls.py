"""Calling a function, and reducing all that comes of it to plain data."""

import builtins
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.wire.drawing import fill_axes, is_axes, read_axes
from grader.wire.messages import MAX_FRAMES, MAX_TEXT, Error, Frame, Outcome
from grader.wire.values import (
    UNCHANGEABLE,
    Seeded,
    TooLarge,
    WireError,
    clean,
    decode,
    encode,
    encode_result,
    generator_state,
    set_generator_state,
)

_ndarray = np.ndarray
_MUTABLE = frozenset({_ndarray, list, tuple, dict})


class Forbidden(ModuleNotFoundError):
    """Student code reached for a library or function that is not allowed. The text is its name."""


class Unavailable(NameError):
    """Student code used a name whose definition could not be run."""


def execute(
    function: Callable, arguments: Sequence[object], max_bytes: int, labels: Collection[str]
) -> Outcome:
    watched, stateful = [], []
    for at, item in enumerate(arguments):
        if type(item) in _MUTABLE:
            watched.append((at, item, _snapshot(item)))
        elif is_stateful(item):
            stateful.append(item)
    try:
        outcome = Outcome(encode_result(function(*arguments), max_bytes))
        if stateful:
            outcome.effects = encode([*map(_effect, stateful)])
        if len(outcome.value) + len(outcome.effects) > max_bytes:
            raise TooLarge
        for at, item, before in watched:
            if _snapshot(item) != before:
                outcome.changed += (at,)
    except BaseException as error:
        # In a worker nobody can press Ctrl-C, so there it is just another exception.
        if isinstance(error, KeyboardInterrupt) and not labels:
            raise
        outcome = Outcome(error=describe_error(error, labels))
    return outcome


def is_stateful(argument: object) -> bool:
    """Whether a function is meant to change this argument."""
    kind = type(argument)
    return kind is Generator or (kind not in UNCHANGEABLE and kind not in _MUTABLE and is_axes(argument))


def apply_effects(arguments: Sequence[object], effects: bytes) -> None:
    """Change the caller's generators and axes as the function changed its own."""
    stateful = [item for item in arguments if is_stateful(item) or type(item) is Seeded]
    try:
        for item, effect in zip(stateful, decode(effects) if stateful else (), strict=True):
            if isinstance(item, Generator):
                set_generator_state(item, effect)
            elif type(item) is not Seeded:
                fill_axes(item, effect)
    except Exception as error:
        raise WireError("malformed effects") from error


def describe_error(error: BaseException, labels: Collection[str] = ()) -> Error:
    frames = []
    trace = error.__traceback__
    while trace is not None:
        code = trace.tb_frame.f_code
        if code.co_filename in labels:
            frames.append(Frame(code.co_filename[:MAX_TEXT], trace.tb_lineno or 0, _short(code.co_name)))
        trace = trace.tb_next
    kind = next(base for base in type(error).__mro__ if getattr(builtins, base.__name__, None) is base)
    try:
        text = str(error)
    except BaseException:
        text = ""
    described = Error(kind.__name__, _short(type(error).__name__), _short(text), frames[-MAX_FRAMES:])
    if isinstance(error, Forbidden):
        described.cause = "forbidden"
    elif isinstance(error, Unavailable):
        described.cause, described.name = "unavailable", "NameError"
    elif isinstance(error, MemoryError):
        described.cause = "memory"
    elif isinstance(error, TooLarge):
        described.cause = "too_large"
    elif type(error) is TypeError and not frames and "argument" in text:
        described.cause = "signature"
    return described


def _short(text: str) -> str:
    return clean(text[:MAX_TEXT])


def _snapshot(argument: Any) -> object:
    return (argument.shape, argument.tobytes()) if type(argument) is _ndarray else encode(argument)


def _effect(argument: Any) -> object:
    return generator_state(argument) if type(argument) is Generator else read_axes(argument)
