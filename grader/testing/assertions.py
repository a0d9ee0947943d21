"""What a test's body calls."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

import numpy as np

from grader.testing.comparison import RTOL, difference, normalise, outcome_difference
from grader.testing.literals import as_code
from grader.testing.trial import NOTHING, CheckFailed, Made, Scale, current_trial, local_runner
from grader.wire.messages import Error, Outcome
from grader.wire.values import decode, decode_as_lists, encode


def student(*arguments: object, raw: bool = False, lists: bool = False) -> Any:
    """The student's result for these arguments.

    A nest of numbers comes as one array; with `raw`, as it was returned; with `lists`, as lists alone.
    """
    __tracebackhide__ = True
    trial = current_trial()
    trial.needs_body = True
    outcome = trial.call(arguments).outcome
    assert outcome is not None
    if outcome.error is not None:
        failure = CheckFailed(f"It raised {outcome.error.name}.")
        failure.last_call_only = True
        raise failure
    if lists:
        return decode_as_lists(outcome.value)
    value = decode(outcome.value)
    return value if raw else normalise(value)


def agrees(*arguments: object, scale: Any = 0.0, rtol: float = RTOL) -> None:
    """The student's result equals the reference's, or both raise the same kind of error."""
    __tracebackhide__ = True
    trial = current_trial()
    made = trial.call(arguments)
    # Equal payloads can hold different callables, once a test has had a result to build them from.
    expected = made.call.expected if not made.callables or len(trial.made) == 1 else None
    if expected is None:
        unwatched = [item.unwatched if isinstance(item, Function) else item for item in made.callables]
        expected = local_runner(trial.reference())([made.call.payload], unwatched)[0]
    _hold_to(made, expected, scale, rtol)


def expect(
    *arguments: object,
    returns: Any = NOTHING,
    raises: type[Exception] | None = None,
    scale: Any = 0.0,
    rtol: float = RTOL,
) -> None:
    """The student's function returns this value, or raises this error."""
    __tracebackhide__ = True
    expected = (
        Outcome(error=Error(raises.__name__, raises.__name__, "")) if raises else Outcome(encode(returns))
    )
    _hold_to(current_trial().call(arguments), expected, scale, rtol)


def assert_close(got: Any, expected: Any, what: str, scale: Any = 0.0, rtol: float = RTOL) -> None:
    __tracebackhide__ = True
    if problem := difference(got, expected, _plain_scale(scale), rtol):
        subject = (
            what.capitalize() if what.startswith(("the ", "a ", "its ", "your ")) and what.islower() else what
        )
        raise CheckFailed(f"{subject} {problem}.", got=got, expected=expected)


def require(condition: object, reason: str, mistake: str | None = None) -> None:
    __tracebackhide__ = True
    if not condition:
        raise CheckFailed(reason, mistake=mistake)


def in_either_form(check: Callable, usual: Sequence[object], other: Sequence[object]) -> Any:
    """`check(*usual)` or, where that fails, `check(*other)`. If both fail, the first failure is shown."""
    __tracebackhide__ = True
    trial = current_trial()
    trial.needs_body = True
    try:
        return check(*usual)
    except CheckFailed:
        shown = len(trial.made)
        with contextlib.suppress(CheckFailed):
            return check(*other)
        del trial.made[shown:]
        raise


class Function:
    """A callable argument that prints as code, and remembers what it was given."""

    def __init__(self, source: str, **data: object) -> None:
        self._source, self._data = source, data
        self.unwatched: Callable = eval(_compiled(source), {"np": np, **data})
        self.calls: list[tuple[Any, ...]] = []

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        code = getattr(self.unwatched, "__code__", None)
        names = code.co_varnames[len(arguments) : code.co_argcount] if code else ()
        self.calls.append((*arguments, *(keywords[name] for name in names if name in keywords)))
        # Students write these by hand, so a list stands for an array here as it does in a result.
        return self.unwatched(
            *map(_as_array, arguments), **{key: _as_array(item) for key, item in keywords.items()}
        )

    def __repr__(self) -> str:
        if not self._data:
            return self._source
        values = ", ".join(map(as_code, self._data.values()))
        return f"(lambda {', '.join(self._data)}: {self._source})({values})"


def _as_array(argument: object) -> object:
    return normalise(argument) if isinstance(argument, list) else argument


@functools.cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<function>", "eval")


def _plain_scale(scale: Any) -> Scale:
    if isinstance(scale, float):
        return float(scale)
    return tuple(float(np.max(part)) for part in scale) if isinstance(scale, tuple) else float(np.max(scale))


def _hold_to(made: Made, expected: Outcome, scale: Any, rtol: float) -> None:
    __tracebackhide__ = True
    assert made.outcome is not None
    made.call.expected, made.call.scale, made.call.rtol = expected, _plain_scale(scale), float(rtol)
    if failure := failure_of(made):
        raise failure


def failure_of(made: Made) -> CheckFailed | None:
    """How a call's outcome falls short of what is expected of it."""
    call, outcome = made.call, made.outcome
    assert outcome is not None and call.expected is not None
    reason = outcome_difference(outcome, call.expected, call.scale, call.rtol)
    if not reason:
        return None
    got, expected = (NOTHING if item.error else decode(item.value) for item in (outcome, call.expected))
    failure = CheckFailed(reason, got=got, expected=expected)
    failure.last_call_only = True
    return failure
