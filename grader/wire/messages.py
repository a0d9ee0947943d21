"""The messages that the grader and a worker exchange."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.settings import Isolation, Limits

MAX_TEXT = 1000
MAX_FRAMES = 6
Text = Annotated[str, Meta(max_length=MAX_TEXT)]


class Record(Struct, array_like=True, gc=False):
    pass


class Frame(Record):
    file: Text
    line: int
    function: Text


class Error(Record):
    kind: Text  # the nearest built-in class
    name: Text
    text: Text
    frames: Annotated[list[Frame], Meta(max_length=MAX_FRAMES)] = []
    cause: Literal["", "forbidden", "signature", "memory", "too_large", "unavailable"] = ""


class Outcome(Record):
    """What came of one call."""

    value: bytes = b""
    error: Error | None = None
    effects: bytes = b""  # the new state of generators and axes among the arguments
    changed: Annotated[tuple[int, ...], Meta(max_length=64)] = ()  # positions of altered arguments
    output: str = ""


class Step(Record):
    """One top-level statement to run or, where `problem` is set, to stand in for."""

    number: int
    place: str
    code: bytes
    binds: list[str]
    problem: str = ""


class Module(Record):
    path: str
    steps: list[Step]
    functions: list[str]  # the exercises that are taken from it
    tools: list[str] = []  # functions and modules that its code relies on, and that an experiment may rebind


class Start(Record):
    """All that a new worker is told before it confines itself."""

    scratch: str
    progress_file: str
    limits: Limits
    allowed: list[str]  # import names open to the student
    importable: list[str]  # those and what they depend on
    readable: list[str]
    preload: list[str]
    banned: list[str]  # every name that an exercise may ban
    user: str | None


class Message(Struct, array_like=True, tag=True):
    pass


class Ready(Message):
    isolation: Isolation
    cpu_seconds: float


class Load(Message):
    modules: list[Module]
    labels: list[str]  # the file names that mark a frame as the student's
    guarded: list[tuple[str, int]]  # imports that have a fallback of their own, by label and line


class Loaded(Message):
    errors: Annotated[dict[int, Error], Meta(max_length=100)]  # by step number


class Begin(Record):
    """Set on the first run of an exercise."""

    banned: list[str]
    replaced: list[str]  # functions to call back instead; their handles count up from zero


class Run(Message):
    function: str
    calls: list[bytes]
    first_handle: int
    begin: Begin | None


class Done(Message):
    outcomes: Annotated[list[Outcome], Meta(max_length=100_000)]
    has_threads: bool  # left running, they would spend the next exercise's time


class Invoke(Message):
    """Either side calls a callable that the other passed to it."""

    handle: int
    arguments: bytes
    first_handle: int


class Reply(Message):
    value: bytes
    error: Error | None = None


AnyMessage = Ready | Load | Loaded | Run | Done | Invoke | Reply
