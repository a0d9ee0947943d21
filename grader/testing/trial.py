"""One run of a test's body against one function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from msgspec import Struct

from grader.errors import GraderError
from grader.wire.calls import apply_effects, execute, is_stateful
from grader.wire.drawing import detached_axes
from grader.wire.messages import Outcome
from grader.wire.values import decode, encode

Scale = float | tuple[float, ...]
NOTHING: Any = object()
_LOCAL_RESULT_BYTES = 1 << 24


class Call(Struct, array_like=True, gc=False):
    payload: bytes
    reference: Outcome | None = None  # left out of handouts
    expected: Outcome | None = None  # set by `agrees` and `expect`
    scale: Scale = 0.0
    rtol: float = 1e-6


class Runner(Protocol):
    def __call__(self, payloads: list[bytes], callables: list[Callable]) -> list[Outcome]:
        """Call one function once for each payload of encoded arguments."""


def local_runner(function: Callable, labels: Sequence[str] = ()) -> Runner:
    """Runs a trusted function in this process, with the copying that a worker's channel would do."""

    def run(payloads: list[bytes], callables: list[Callable]) -> list[Outcome]:
        def copying(index: int) -> Callable:
            def callback(*arguments: object, **keywords: object) -> Any:
                passed: list[Callable] = []
                arguments, keywords = decode(encode((arguments, keywords), passed), passed.__getitem__)
                return decode(encode(callables[index](*arguments, **keywords)))

            return callback

        with np.errstate(all="ignore"):
            return [
                execute(function, decode(item, copying, detached_axes), _LOCAL_RESULT_BYTES, labels)
                for item in payloads
            ]

    return run


class CheckFailed(AssertionError):
    def __init__(
        self, reason: str, *, got: Any = NOTHING, expected: Any = NOTHING, mistake: str | None = None
    ) -> None:
        super().__init__(reason)
        self.reason, self.got, self.expected, self.mistake = reason, got, expected, mistake
        self.last_call_only = False  # whether the last call shows the failure without those before it


@dataclass(slots=True)
class Made:
    """A call that was made. Its outcome is None if the worker never answered."""

    call: Call
    outcome: Outcome | None = None
    callables: Sequence[Callable] = ()

    @property
    def arguments(self) -> tuple[Any, ...]:
        return decode(self.call.payload, self.callables.__getitem__)


@dataclass
class Trial:
    runner: Runner
    reference: Callable[[], Callable]  # fetched only when needed, since a handout has none
    recorded: Sequence[Call] = ()
    prefetched: Sequence[Outcome] = ()
    made: list[Made] = field(default_factory=list)
    needs_body: bool = False

    def __enter__(self) -> None:
        """Within the block, a test's calls go to this trial."""
        _current.append(self)

    def __exit__(self, *_: object) -> None:
        _current.pop()

    def call(self, arguments: tuple[object, ...]) -> Made:
        callables: list[Callable] = []
        payload, position = encode(arguments, callables), len(self.made)
        as_recorded = position < len(self.recorded) and self.recorded[position].payload == payload
        made = Made(self.recorded[position] if as_recorded else Call(payload), None, callables)
        self.made.append(made)
        # By position, never by payload alone: a test may repeat a call to see if the answer repeats.
        if as_recorded and position < len(self.prefetched):
            made.outcome = self.prefetched[position]
        else:
            made.outcome = self.runner([payload], callables)[0]
        if made.outcome.error is None and any(map(is_stateful, arguments)):
            self.needs_body = True
            apply_effects(arguments, made.outcome.effects)
        return made


_current: list[Trial] = []


def current_trial() -> Trial:
    if not _current:
        raise GraderError("the student's function was called outside a @core, @corner or @promise check")
    return _current[-1]
