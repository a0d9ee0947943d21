"""The messages between the grader and a worker, and one end of the channel that carries them."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from grader.cases.calls import Allowance, Error, Outcome, Record, Screened, describe_error, rebuilt
from grader.cases.values import WireError, decode, encode
from grader.cases.versions import Version
from grader.course.libraries import LibraryRule
from grader.errors import MachineFault
from grader.settings import Isolation, Limits

HEADER_BYTES = 4


class Start(Record):
    """All that a new worker is told before it confines itself."""

    scratch: str
    isolation: Isolation
    limits: Limits
    rule: LibraryRule  # with every name that one of its exercises bans
    importable: list[str]  # the allowed packages, and those that they depend on
    readable: list[str]
    preload: list[str]
    user: str | None
    data: tuple[str, ...] = ()  # the names of the course's data files, which lie in `scratch`


class Step(Record):
    """One top-level statement to run or, where `problem` is set, to stand in for."""

    number: int
    place: str
    code: bytes
    binds: list[str]
    problem: str


class Module(Record):
    path: str
    name: str
    steps: list[Step]
    functions: list[str]  # the exercises that are taken from it
    reused_names: list[str]  # functions and modules that its code relies on, and that an experiment rebinds


class Begin(Record):
    """Sent with the first calls of an exercise."""

    banned: list[str]
    replaced: list[str]  # functions to call back instead; their handles count up from zero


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


class Run(Message):
    function: str
    calls: list[bytes]
    first_handle: int
    begin: Begin | None
    version: Version | None = None  # to run in the function's place


class Screen(Message):
    """One call of each of many versions of a function."""

    function: str
    call: bytes
    first_handle: int
    begin: Begin | None
    versions: list[Version]
    lines: Allowance


class ScreenDone(Message):
    screened: Screened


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


_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(
    Ready | Load | Loaded | Run | Done | Screen | ScreenDone | Invoke | Reply
).decode


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(HEADER_BYTES, "big") + data


def parse_message(data: bytes) -> Message:
    try:
        return _unpack(data)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise WireError("malformed message") from error


class Peer:
    """One end of the channel. Each end can call the callables that the other has passed to it."""

    def __init__(self) -> None:
        self.exported: list[Callable] = []

    def write(self, data: bytes) -> None:
        raise NotImplementedError

    def read(self, count: int) -> bytes:
        raise NotImplementedError

    def serve(self, message: Message) -> Message | None:
        """The response to `message`, or None if it is itself a response."""
        if not isinstance(message, Invoke):
            return None
        try:
            arguments, keywords = decode(message.arguments, self.proxies(message.first_handle))
            return Reply(encode(self.exported[message.handle](*arguments, **keywords)))
        except MachineFault:
            raise
        except Exception as error:
            return Reply(b"", describe_error(error))

    def send(self, message: Message) -> None:
        self.write(framed(_pack(message)))

    def next_response(self) -> Message:
        while True:
            message = parse_message(self.read(int.from_bytes(self.read(HEADER_BYTES), "big")))
            response = self.serve(message)
            if response is None:
                return message
            self.send(response)

    def request(self, message: Message, callables: Sequence[Callable]) -> Message:
        """Send `message`, lending the other end `callables` until it responds."""
        first_handle = len(self.exported)
        self.exported += callables
        try:
            self.send(message)
            return self.next_response()
        finally:
            del self.exported[first_handle:]

    def proxies(self, first_handle: int) -> Callable[[int], Callable]:
        return lambda index: self._proxy(first_handle + index)

    def _proxy(self, handle: int) -> Callable:
        def callback(*arguments: object, **keywords: object) -> Any:
            callables: list[Callable] = []
            payload = encode((arguments, keywords), callables)
            reply = self.request(Invoke(handle, payload, len(self.exported)), callables)
            if not isinstance(reply, Reply):
                raise WireError("expected a reply")
            if reply.error is not None:
                raise rebuilt(reply.error)
            return decode(reply.value)

        return callback
