"""What a check's body calls."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

import numpy as np

from grader.cases.body_run import NOTHING, AnsweredCall, CheckFailed, current_run
from grader.cases.calls import Call, Error, Outcome
from grader.cases.comparison import RTOL, Difference, difference, normalise, outcome_difference
from grader.cases.literals import as_code
from grader.cases.model import RecordedCall, Scale
from grader.cases.values import decode, decode_as_lists, encode
from grader.errors import GraderError


def student(*arguments: object, raw: bool = False, lists: bool = False) -> Any:
    """The student's result for these arguments.

    A nest of numbers comes as one array; with `raw`, as it was returned; with `lists`, as lists alone.
    """
    __tracebackhide__ = True
    run = current_run()
    run.only_compares = False
    outcome = run.call(arguments).outcome
    if outcome.error is not None:
        raise CheckFailed(Difference("raised", outcome.error.name).sentence(), last_call_only=True)
    if lists:
        return decode_as_lists(outcome.value)
    value = decode(outcome.value)
    return value if raw else normalise(value)


def agrees(*arguments: object, scale: Any = 0.0, rtol: float = RTOL) -> None:
    """The student's result equals the reference's, or both raise the same kind of error."""
    __tracebackhide__ = True
    run = current_run()
    answered = run.call(arguments)
    # Equal payloads can hold different callables, once a check has had a result to build them from.
    expected = answered.call.expected if not answered.callables or len(run.calls) == 1 else None
    if expected is None:
        if run.reference is None:
            raise GraderError("a public test asked for the reference, which a handout does not hold")
        unwatched = [item.unwatched if isinstance(item, Function) else item for item in answered.callables]
        (expected,) = run.reference.run([Call(answered.call.payload, unwatched)])
    _require_outcome(answered, expected, scale, rtol)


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
    _require_outcome(current_run().call(arguments), expected, scale, rtol)


def assert_close(got: Any, expected: Any, what: str, scale: Any = 0.0, rtol: float = RTOL) -> None:
    __tracebackhide__ = True
    if found := difference(got, expected, _plain_scale(scale), rtol):
        # A variable's name keeps its case at the start of a sentence.
        is_phrase = what.startswith(("the ", "a ", "its ", "your ")) and what.islower()
        raise CheckFailed(
            found.sentence(what.capitalize() if is_phrase else what), got=got, expected=expected
        )


def require(condition: object, reason: str, mistake: str | None = None) -> None:
    __tracebackhide__ = True
    if not condition:
        raise CheckFailed(reason, mistake=mistake)


def in_either_form(check: Callable, usual: Sequence[object], other: Sequence[object]) -> Any:
    """`check(*usual)` or, where that fails, `check(*other)`. If both fail, the first failure is shown."""
    __tracebackhide__ = True
    run = current_run()
    run.only_compares = False
    try:
        return check(*usual)
    except CheckFailed:
        shown = len(run.calls)
        with contextlib.suppress(CheckFailed):
            return check(*other)
        del run.calls[shown:]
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


def failure_of(call: RecordedCall, outcome: Outcome) -> CheckFailed | None:
    """How an outcome falls short of the one that is expected of the call."""
    assert call.expected is not None
    if not (found := outcome_difference(outcome, call.expected, call.scale, call.rtol)):
        return None
    got, expected = (NOTHING if item.error else decode(item.value) for item in (outcome, call.expected))
    return CheckFailed(found.sentence(), got=got, expected=expected, last_call_only=True)


def _require_outcome(answered: AnsweredCall, expected: Outcome, scale: Any, rtol: float) -> None:
    __tracebackhide__ = True
    call = answered.call
    call.expected, call.scale, call.rtol = expected, _plain_scale(scale), float(rtol)
    if failure := failure_of(call, answered.outcome):
        raise failure


def _as_array(argument: object) -> object:
    return normalise(argument) if isinstance(argument, list) else argument


@functools.cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<function>", "eval")


def _plain_scale(scale: Any) -> Scale:
    if isinstance(scale, tuple):
        return tuple(float(np.max(part)) for part in scale)
    return float(scale if isinstance(scale, float) else np.max(scale))
