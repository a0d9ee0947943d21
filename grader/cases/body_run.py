"""One run of a check's body against one answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from grader.cases.calls import Answer, Call, Outcome, apply_effects, is_stateful
from grader.cases.model import RecordedCall
from grader.cases.values import decode, encode
from grader.errors import GraderError

NOTHING: Any = object()


class CheckFailed(AssertionError):
    def __init__(
        self,
        reason: str,
        *,
        got: Any = NOTHING,
        expected: Any = NOTHING,
        mistake: str | None = None,
        last_call_only: bool = False,  # whether the last call shows the failure without those before it
    ) -> None:
        super().__init__(reason)
        self.reason, self.got, self.expected = reason, got, expected
        self.mistake, self.last_call_only = mistake, last_call_only


@dataclass(slots=True)
class AnsweredCall:
    """Its outcome stays empty if the answer never returned."""

    call: RecordedCall
    outcome: Outcome
    callables: Sequence[Callable] = ()

    def arguments(self) -> tuple[Any, ...]:
        return decode(self.call.payload, self.callables.__getitem__)


@dataclass(slots=True)
class BodyRun:
    """Within its `with` block, `student`, `agrees` and `expect` call this answer."""

    answer: Answer
    reference: Answer | None = None
    recorded: Sequence[RecordedCall] = ()
    known_outcomes: Sequence[Outcome] = ()  # of the recorded calls, where they were made beforehand
    calls: list[AnsweredCall] = field(default_factory=list)
    only_compares: bool = True

    def __enter__(self) -> Self:
        _current.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.pop()

    def call(self, arguments: tuple[object, ...]) -> AnsweredCall:
        callables: list[Callable] = []
        payload, position = encode(arguments, callables), len(self.calls)
        # By position, never by payload alone: a check may repeat a call to see if the answer repeats.
        is_recorded = position < len(self.recorded) and self.recorded[position].payload == payload
        call = self.recorded[position] if is_recorded else RecordedCall(payload)
        answered = AnsweredCall(call, _NO_OUTCOME, callables)
        self.calls.append(answered)
        if is_recorded and position < len(self.known_outcomes):
            answered.outcome = self.known_outcomes[position]
        else:
            (answered.outcome,) = self.answer.run([Call(payload, callables)])
        if answered.outcome.error is None and any(map(is_stateful, arguments)):
            self.only_compares = False
            apply_effects(arguments, answered.outcome.effects)
        return answered

    @property
    def was_answered(self) -> bool:
        return bool(self.calls) and self.calls[-1].outcome is not _NO_OUTCOME


_NO_OUTCOME = Outcome()
_current: list[BodyRun] = []


def current_run() -> BodyRun:
    if not _current:
        raise GraderError("the student's function was called outside a @core, @corner or @promise check")
    return _current[-1]
