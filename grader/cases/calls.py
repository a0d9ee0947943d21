"""Calling an answer, and reducing all that comes of it to plain data."""

import builtins
import contextlib
import io
import linecache
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Protocol

import numpy as np
from msgspec import Meta, Struct
from numpy.random import Generator

from grader.cases import values
from grader.cases.axes import detached_axes, fill_axes, is_axes, read_axes
from grader.cases.values import TooLarge, WireError, clean, decode, encode, encode_result
from grader.cases.versions import LineLimit, Version
from grader.course.libraries import Forbidden
from grader.messages import say
from grader.settings import Limits

MAX_TEXT = 1000
MAX_FRAMES = 6
SCREENING_LIMITS = Limits(result_kb=32, output_kb=1)
_LOCAL_LINES = 5_000_000  # for an edited version over all its cases, where no watchdog can stop it
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
_FATAL = {"forbidden": Forbidden, "memory": MemoryError, "too_large": TooLarge}
_ndarray = np.ndarray  # bound now, since an answer may patch NumPy
_MUTABLE = frozenset({_ndarray, list, tuple, dict})


class Record(Struct, array_like=True, gc=False):
    """Sent and stored as an array, so new fields go at the end, with defaults."""


class Call(Record):
    payload: bytes  # the encoded arguments
    callables: Sequence[Callable] = ()  # those among the arguments, which the payload refers to by index


class Frame(Record):
    file: Text
    line: int
    function: Text
    source: Text = ""


class Error(Record):
    kind: Text  # the nearest built-in class
    name: Text
    text: Text
    frames: Annotated[list[Frame], Meta(max_length=MAX_FRAMES)] = []
    cause: Text = ""  # the kind of Fault, for an error that ends the exercise


class Outcome(Record):
    """What came of one call."""

    value: bytes = b""
    error: Error | None = None
    effects: bytes = b""  # the new state of generators and axes among the arguments
    changed: Annotated[tuple[int, ...], Meta(max_length=64)] = ()  # positions of altered arguments
    output: str = ""


class Answer(Protocol):
    """A function to be marked: a LocalAnswer, or a WorkerAnswer."""

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        """An outcome for each call. Raises Fault if the function cannot go on."""


class Screened(Record):
    outcomes: Annotated[list[Outcome], Meta(max_length=1000)]  # of the first versions, while lines were left
    lines: Annotated[int, Meta(ge=0)]  # how many were run


class Allowance(Record):
    """How many of the student's lines a screening may run."""

    each: int
    in_all: int


class EditableAnswer(Answer, Protocol):
    """An answer that can also run edited versions of its code, in the place where it runs itself."""

    def edited(self, version: Version) -> Answer: ...

    def screen(self, versions: Sequence[Version], call: Call, lines: Allowance) -> Screened:
        """One call of many versions. The position of a Fault is that of the version that caused it."""


class Fault(BaseException):
    """An answer cannot go on. Not an Exception, so that no test's or callback's handler swallows it."""

    def __init__(self, kind: str, detail: str = "", position: int = 0, **numbers: float) -> None:
        """`detail` may be the answer's choice. `position` is of the call or statement that was running."""
        self.kind, self.detail, self.position = kind, detail, position
        self.text = say(kind, **numbers)
        super().__init__(self.text)

    @property
    def status(self) -> Literal["timeout", "error", "forbidden"]:
        timeouts = ("call_timeout", "exercise_timeout", "submission_timeout", "endless_callbacks")
        if self.kind in (*timeouts, "interrupted"):
            return "timeout"
        return "forbidden" if self.kind == "forbidden" else "error"


class Unavailable(NameError):
    """An answer used a name whose definition could not be run."""


class Output(io.TextIOBase):
    """Takes the place of standard output, and keeps only the start of what is printed."""

    encoding = "utf-8"

    def __init__(self, limits: Limits) -> None:
        self.text, self._limit = "", limits.output_kb * 1024

    def write(self, text: str) -> int:
        if len(self.text) < self._limit:
            self.text += text[: self._limit - len(self.text)]
        return len(text)

    @property
    def buffer(self) -> io.BytesIO:
        """Bytes are dropped."""
        return io.BytesIO()

    def reconfigure(self, **_: object) -> None:
        """Scripts call this to choose an encoding."""

    def close(self) -> None:
        """Later calls still need it."""


@dataclass
class LocalAnswer:
    """A function in this process: one of the course's own or, with `labels`, a learner's in a notebook."""

    function: Callable
    limits: Limits = Limits(result_kb=16_384)
    labels: Mapping[str, str] = field(default_factory=dict)  # for the learner's files, by file name
    define: Callable[[Version], Callable] | None = None  # for an answer that may be edited

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        with self._captured() as output:
            return [self._run(position, call, output) for position, call in enumerate(calls)]

    def edited(self, version: Version) -> "LocalAnswer":
        assert self.define
        return replace(self, function=LineLimit(self.labels, _LOCAL_LINES).around(self.define(version)))

    def screen(self, versions: Sequence[Version], call: Call, lines: Allowance) -> Screened:
        assert self.define
        with self._captured() as output:
            functions = map(self.define, versions)
            screened = screen(functions, lambda: _arguments(call), lines, self.labels, output)
        if any(item.error and item.error.kind == "KeyboardInterrupt" for item in screened.outcomes):
            raise KeyboardInterrupt
        return screened

    @contextlib.contextmanager
    def _captured(self) -> Iterator[Output]:
        output = Output(self.limits)
        with (
            np.errstate(all="ignore"),
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
        ):
            yield output

    def _run(self, position: int, call: Call, output: Output) -> Outcome:
        outcome = execute(self.function, _arguments(call), self.limits, self.labels, output)
        if error := outcome.error:
            if error.kind == "KeyboardInterrupt":
                raise Fault("interrupted", position=position) if self.labels else KeyboardInterrupt
            raise_if_fatal(error, position, self.limits)
            for frame in error.frames:
                frame.source = linecache.getline(frame.file, frame.line).strip()
                frame.file = self.labels[frame.file]
        return outcome


def execute(
    function: Callable, arguments: Sequence[object], limits: Limits, labels: Collection[str], output: Output
) -> Outcome:
    """Every call of an answer is made here. `labels` are the file names of the student's frames."""
    watched, stateful, max_bytes = [], [], limits.result_kb * 1024
    for position, item in enumerate(arguments):
        if type(item) in _MUTABLE:
            watched.append((position, item, _snapshot(item)))
        elif is_stateful(item):
            stateful.append(item)
    try:
        outcome = Outcome(encode_result(function(*arguments), max_bytes))
        if stateful:
            outcome.effects = encode([*map(_effect, stateful)])
        if len(outcome.value) + len(outcome.effects) > max_bytes:
            raise TooLarge
        for position, item, before in watched:
            if _snapshot(item) != before:
                outcome.changed += (position,)
    except BaseException as error:
        outcome = Outcome(error=describe_error(error, labels))
    if output.text:
        outcome.output, output.text = clean(output.text), ""
    return outcome


def screen(
    functions: Iterable[Callable],
    new_arguments: Callable[[], Sequence[object]],
    lines: Allowance,
    labels: Collection[str],
    output: Output,
) -> Screened:
    screened = Screened([], 0)
    for function in functions:
        limit = LineLimit(labels, lines.each)
        outcome = execute(limit.around(function), new_arguments(), SCREENING_LIMITS, labels, output)
        outcome.output = ""
        screened.outcomes.append(outcome)
        screened.lines += limit.used
        if screened.lines > lines.in_all or (outcome.error and outcome.error.kind == "KeyboardInterrupt"):
            break
    return screened


def raise_if_fatal(error: Error, position: int, limits: Limits) -> None:
    if error.cause == "forbidden":
        raise Fault("forbidden", error.text, position)
    if error.cause == "memory":
        raise Fault("memory", position=position, limit=limits.memory_mb)
    if error.cause == "too_large":
        raise Fault("too_large", position=position, limit=limits.result_kb)


def is_stateful(argument: object) -> bool:
    """Whether a function is meant to change this argument."""
    kind = type(argument)
    return kind is Generator or (
        kind not in values.UNCHANGEABLE and kind not in _MUTABLE and is_axes(argument)
    )


def apply_effects(arguments: Sequence[object], effects: bytes) -> None:
    """Change the caller's generators and axes as the function changed its own."""
    stateful = [item for item in arguments if is_stateful(item) or type(item) is values.Seeded]
    try:
        for item, effect in zip(stateful, decode(effects) if stateful else (), strict=True):
            if isinstance(item, Generator):
                values.set_generator_state(item, effect)
            elif type(item) is not values.Seeded:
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
    name = "NameError" if isinstance(error, Unavailable) else type(error).__name__
    try:
        text = str(error)
    except BaseException:
        text = ""
    cause = next((cause for cause, fatal in _FATAL.items() if isinstance(error, fatal)), "")
    return Error(kind.__name__, _short(name), _short(text), frames[-MAX_FRAMES:], cause)


def rebuilt(error: Error) -> Exception:
    """An exception like one that was raised in another process."""
    kind = getattr(builtins, error.kind, None)
    needs_more_arguments = (UnicodeError, ExceptionGroup)
    if isinstance(kind, type) and issubclass(kind, Exception) and not issubclass(kind, needs_more_arguments):
        return kind(error.text)
    return RuntimeError(error.text)


def _arguments(call: Call) -> tuple[object, ...]:
    return decode(call.payload, lambda index: _copying(call.callables[index]), detached_axes)


def _copying(function: Callable) -> Callable:
    """Its arguments and result are copied, as they are when it is called from a worker."""

    def callback(*arguments: object, **keywords: object) -> Any:
        passed: list[Callable] = []
        arguments, keywords = decode(encode((arguments, keywords), passed), passed.__getitem__)
        return decode(encode(function(*arguments, **keywords)))

    return callback


def _short(text: str) -> str:
    return clean(text[:MAX_TEXT])


def _snapshot(argument: Any) -> object:
    return (argument.shape, argument.tobytes()) if type(argument) is _ndarray else encode(argument)


def _effect(argument: Any) -> object:
    return values.generator_state(argument) if type(argument) is Generator else read_axes(argument)
